"""The remote end of `--host`: caches the files that it is sent, starts workers, and forwards their events.

The script arrives on stdin and is never saved. It writes only to one temporary folder, which it deletes when the
connection ends or goes idle. docs/protocol.md lists its commands. It runs on Python 3.6 and needs no package.
"""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any, Dict, List

PROTOCOL = 1
CHUNK = 1 << 18
LOG_TAIL = 400
HEARTBEATS = 10  # sent in each idle timeout
SIGNALS = signal.SIGHUP, signal.SIGINT, signal.SIGTERM

writing = threading.Lock()


def send_message(payload: bytes = b"", **message: Any) -> None:
    """Sends one message to compatlint: a line of JSON followed by the payload."""
    with writing:
        sys.stdout.buffer.write(json.dumps(dict(message, bytes=len(payload))).encode() + b"\n" + payload)
        sys.stdout.buffer.flush()


class Worker:
    """A running serve.py. Its exit is reported as an event, which distinguishes a crash from a lost connection."""

    def __init__(self, number: int, command: List[str], folder: Path) -> None:
        # Drivers and OpenCV keep compiled kernels under the home folder, unless they are told otherwise.
        places = dict.fromkeys(("TMPDIR", "XDG_CACHE_HOME", "CUDA_CACHE_PATH"), str(folder))
        environment = dict(os.environ, PYTHONDONTWRITEBYTECODE="1", OPENBLAS_NUM_THREADS="1", **places)
        if os.uname().machine == "aarch64":  # without this, NumPy 1.19.5 dies of SIGILL on a Jetson
            environment.setdefault("OPENBLAS_CORETYPE", "ARMV8")
        self.number, self.last_active, self.is_stopped = number, time.monotonic(), False
        self.log = tempfile.TemporaryFile(dir=str(folder))  # noqa: SIM115
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=self.log, env=environment, start_new_session=True
        )
        threading.Thread(target=self.forward_events, daemon=True).start()

    def forward_events(self) -> None:
        """Forwards each line that the worker prints, and finally its exit status and last output."""
        assert self.process.stdout
        with contextlib.suppress(OSError):  # the connection has ended, which the main thread sees too
            for line in self.process.stdout:
                self.last_active = time.monotonic()
                send_message(line, worker=self.number)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(1)
            self.stop()
            self.log.seek(0)
            log = self.log.read().decode(errors="replace").strip()[-LOG_TAIL:]
            send_message(json.dumps({"closed": self.process.returncode, "log": log}).encode(), worker=self.number)

    def send(self, line: bytes) -> None:
        """Writes a request to the worker's stdin."""
        assert self.process.stdin
        self.log.seek(0)
        self.log.truncate()
        with contextlib.suppress(OSError):  # its exit will be reported as an event
            self.process.stdin.write(line)
            self.process.stdin.flush()
        self.last_active = time.monotonic()

    def stop(self) -> None:
        """Kills the worker and its children."""
        if not self.is_stopped:  # once it has been reaped, its pid may belong to another process
            with contextlib.suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.is_stopped = True


class Relay:
    """Executes compatlint's commands. Each method named `do_...` implements one."""

    def __init__(self, idle_timeout: float) -> None:
        self.idle_timeout, self.last_heard = idle_timeout, time.monotonic()
        self.workers: Dict[int, Worker] = {}
        self.in_use: Dict[str, bytes] = {}  # the current path of each cached file that a request is using
        self.folder = Path(tempfile.mkdtemp(prefix="compatlint-"))
        self.kept, self.request = self.folder / "kept", self.folder / "request"
        # Should this process be killed outright, the pipe closes. The pause lets the orphaned workers end first.
        self.sweeper = subprocess.Popen(
            ["sh", "-c", 'read _; sleep 2; rm -rf "$0"', str(self.folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def serve(self) -> None:
        """Sends the greeting, and executes commands until stdin closes."""
        self.kept.mkdir()
        self.request.mkdir()
        send_message(protocol=PROTOCOL, folder=str(self.folder), room=shutil.disk_usage(str(self.folder)).free)
        for job in (self.send_heartbeats, self.shut_down_when_idle):
            threading.Thread(target=job, daemon=True).start()
        for line in sys.stdin.buffer:
            command = json.loads(line)
            payload = sys.stdin.buffer.read(command.pop("bytes"))
            self.last_heard = time.monotonic()
            arguments = [payload] if payload else []
            getattr(self, "do_" + command.pop("do"))(*arguments, **command)

    def do_nothing(self) -> None:
        """Accepts a heartbeat."""

    def do_append(self, chunk: bytes = b"", *, key: str) -> None:
        """Appends a chunk to the cached file `key`."""
        with (self.kept / key).open("ab") as file:
            file.write(chunk)

    def do_clear(self, forget: List[str]) -> None:
        """Returns the last request's files to the cache, and deletes the cached files in `forget`."""
        for key, place in self.in_use.items():
            shutil.move(os.fsdecode(place), str(self.kept / key))
        self.in_use.clear()
        shutil.rmtree(os.fsencode(self.request))
        self.request.mkdir()
        for key in forget:
            (self.kept / key).unlink()

    def do_arrange(self, keys: Dict[str, str]) -> None:
        """Moves cached files into the request's folder. Some runtimes refuse linked weights."""
        for name, key in keys.items():
            place = os.fsencode(self.request) + b"/" + name.encode()  # the locale here may be ASCII
            Path(os.fsdecode(place)).parent.mkdir(parents=True, exist_ok=True)
            if key in self.in_use:
                shutil.copyfile(self.in_use[key], place)
            else:
                (self.kept / key).rename(os.fsdecode(place))
                self.in_use[key] = place

    def do_fetch(self, files: List[str]) -> None:
        """Sends the contents of files, in chunks."""
        for index, name in enumerate(files):
            with Path(name).open("rb") as file:
                for chunk in iter(lambda: file.read(CHUNK), b""):
                    send_message(chunk, file=index)
                    self.last_heard = time.monotonic()
        send_message(fetched=True)

    def do_start(self, worker: int, python: str, arguments: List[str]) -> None:
        """Starts a worker with the given interpreter or environment."""
        path = Path(python).expanduser()
        try:
            command = [str(path / "bin" / "python" if path.is_dir() else path), *arguments]
            self.workers[worker] = Worker(worker, command, self.folder)
        except OSError as error:
            send_message(json.dumps({"broken": f"{python} does not start: {error.strerror}"}).encode(), worker=worker)

    def do_send(self, line: bytes, worker: int) -> None:
        """Passes a request to a worker."""
        self.workers[worker].send(line)

    def do_time(self, worker: int) -> None:
        """Reports how long a worker has been silent."""
        send_message(silent=time.monotonic() - self.workers[worker].last_active)

    def do_stop(self, worker: int) -> None:
        """Kills a worker."""
        if worker in self.workers:
            self.workers.pop(worker).stop()

    def send_heartbeats(self) -> None:
        """Sends heartbeats until the connection ends."""
        with contextlib.suppress(OSError):
            while True:
                time.sleep(self.idle_timeout / HEARTBEATS)
                send_message(alive=True)

    def shut_down_when_idle(self) -> None:
        """Shuts down once compatlint goes silent. sshd can take hours to notice a pulled cable."""
        while time.monotonic() - self.last_heard < self.idle_timeout:
            time.sleep(self.idle_timeout / HEARTBEATS)
        self.shut_down()

    def shut_down(self) -> None:
        """Stops the workers, deletes the temporary folder, and exits."""
        for worker in list(self.workers.values()):
            worker.stop()
        shutil.rmtree(os.fsencode(self.folder), ignore_errors=True)
        self.sweeper.kill()
        self.sweeper.wait()
        os._exit(0)


def main(idle_timeout: float) -> None:
    """Runs the relay, and cleans up however it ends."""
    print(flush=True)  # ends whatever a login script has printed
    relay = Relay(idle_timeout)
    try:
        for number in SIGNALS:
            signal.signal(number, lambda *_: sys.exit())
        relay.serve()
    except Exception as error:
        send_message(failed=getattr(error, "strerror", None) or f"{type(error).__name__}: {error}")
    finally:
        for number in SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        relay.shut_down()


if __name__ == "__main__":
    main(float(sys.argv[1]))
