"""The far end of `--host`: keeps the files that it is sent, starts workers, and passes their events on.

It arrives on stdin and is never saved. All that it writes lies in one temporary folder, which it deletes when the
connection ends or falls silent. docs/protocol.md lists its commands. It runs on Python 3.6 and needs no package.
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
BEATS = 10  # within the patience
SIGNALS = signal.SIGHUP, signal.SIGINT, signal.SIGTERM

writing = threading.Lock()


def say(payload: bytes = b"", **message: Any) -> None:
    with writing:
        sys.stdout.buffer.write(json.dumps(dict(message, bytes=len(payload))).encode() + b"\n" + payload)
        sys.stdout.buffer.flush()


class Worker:
    """A running serve.py. Its death is an event, which is how a crash differs from a lost connection."""

    def __init__(self, number: int, command: List[str], folder: Path) -> None:
        # Drivers and OpenCV keep compiled kernels under the home folder, unless they are told otherwise.
        places = dict.fromkeys(("TMPDIR", "XDG_CACHE_HOME", "CUDA_CACHE_PATH"), str(folder))
        environment = dict(os.environ, PYTHONDONTWRITEBYTECODE="1", OPENBLAS_NUM_THREADS="1", **places)
        self.number, self.last_active, self.is_stopped = number, time.monotonic(), False
        self.log = tempfile.TemporaryFile(dir=str(folder))  # noqa: SIM115
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=self.log, env=environment, start_new_session=True
        )
        threading.Thread(target=self.pass_events_on, daemon=True).start()

    def pass_events_on(self) -> None:
        assert self.process.stdout
        with contextlib.suppress(OSError):  # the connection has ended, which the main thread sees too
            for line in self.process.stdout:
                self.last_active = time.monotonic()
                say(line, worker=self.number)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(1)
            self.stop()
            self.log.seek(0)
            log = self.log.read().decode(errors="replace").strip()[-LOG_TAIL:]
            say(json.dumps({"closed": self.process.returncode, "log": log}).encode(), worker=self.number)

    def send(self, line: bytes) -> None:
        assert self.process.stdin
        self.log.seek(0)
        self.log.truncate()
        with contextlib.suppress(OSError):  # its death is on the way as an event
            self.process.stdin.write(line)
            self.process.stdin.flush()
        self.last_active = time.monotonic()

    def stop(self) -> None:
        if not self.is_stopped:  # by now its number may be another process's
            with contextlib.suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.is_stopped = True


class Relay:
    """Each method named `do_...` is a command."""

    def __init__(self, patience: float) -> None:
        self.patience, self.last_heard = patience, time.monotonic()
        self.workers: Dict[int, Worker] = {}
        self.lent: Dict[str, bytes] = {}  # where each kept file lies for the request in hand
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
        self.kept.mkdir()
        self.request.mkdir()
        say(protocol=PROTOCOL, folder=str(self.folder), room=shutil.disk_usage(str(self.folder)).free)
        for job in (self.beat, self.leave_when_abandoned):
            threading.Thread(target=job, daemon=True).start()
        for line in sys.stdin.buffer:
            command = json.loads(line)
            payload = sys.stdin.buffer.read(command.pop("bytes"))
            self.last_heard = time.monotonic()
            getattr(self, "do_" + command.pop("do"))(*[payload] * bool(payload), **command)

    def do_nothing(self) -> None:
        """The other end is still there."""

    def do_append(self, chunk: bytes = b"", *, key: str) -> None:
        with (self.kept / key).open("ab") as file:
            file.write(chunk)

    def do_clear(self, forget: List[str]) -> None:
        for key, place in self.lent.items():
            shutil.move(os.fsdecode(place), str(self.kept / key))
        self.lent.clear()
        shutil.rmtree(os.fsencode(self.request))
        self.request.mkdir()
        for key in forget:
            (self.kept / key).unlink()

    def do_arrange(self, keys: Dict[str, str]) -> None:
        """Files are moved, since some runtimes refuse weights behind a link of either kind."""
        for name, key in keys.items():
            place = os.fsencode(self.request) + b"/" + name.encode()  # the locale here may be ASCII
            Path(os.fsdecode(place)).parent.mkdir(parents=True, exist_ok=True)
            if key in self.lent:
                shutil.copyfile(self.lent[key], place)
            else:
                (self.kept / key).rename(os.fsdecode(place))
                self.lent[key] = place

    def do_fetch(self, files: List[str]) -> None:
        for index, name in enumerate(files):
            with Path(name).open("rb") as file:
                for chunk in iter(lambda: file.read(CHUNK), b""):
                    say(chunk, file=index)
                    self.last_heard = time.monotonic()
        say(fetched=True)

    def do_start(self, worker: int, python: str, arguments: List[str]) -> None:
        path = Path(python).expanduser()
        try:
            command = [str(path / "bin" / "python" if path.is_dir() else path), *arguments]
            self.workers[worker] = Worker(worker, command, self.folder)
        except OSError as error:
            say(json.dumps({"broken": f"{python} does not start: {error.strerror}"}).encode(), worker=worker)

    def do_send(self, line: bytes, worker: int) -> None:
        self.workers[worker].send(line)

    def do_time(self, worker: int) -> None:
        say(silent=time.monotonic() - self.workers[worker].last_active)

    def do_stop(self, worker: int) -> None:
        if worker in self.workers:
            self.workers.pop(worker).stop()

    def beat(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                time.sleep(self.patience / BEATS)
                say(alive=True)

    def leave_when_abandoned(self) -> None:
        """When a cable is pulled, sshd can take hours to notice."""
        while time.monotonic() - self.last_heard < self.patience:
            time.sleep(self.patience / BEATS)
        self.leave()

    def leave(self) -> None:
        for worker in list(self.workers.values()):
            worker.stop()
        shutil.rmtree(os.fsencode(self.folder), ignore_errors=True)
        self.sweeper.kill()
        self.sweeper.wait()
        os._exit(0)


def main(patience: float) -> None:
    print(flush=True)  # ends whatever a login script has printed
    relay = Relay(patience)
    try:
        for number in SIGNALS:
            signal.signal(number, lambda *_: sys.exit())
        relay.serve()
    except Exception as error:
        say(failed=getattr(error, "strerror", None) or f"{type(error).__name__}: {error}")
    finally:
        for number in SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        relay.leave()


if __name__ == "__main__":
    main(float(sys.argv[1]))
