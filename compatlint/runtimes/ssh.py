"""One connection to backends/relay.py on another machine, through the user's own `ssh`."""

from __future__ import annotations

import contextlib
import io
import itertools
import queue
import shlex
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from typing import IO, Any

from compatlint import interrupt
from compatlint.budget import Budget
from compatlint.errors import HostError
from compatlint.resources import BACKENDS
from compatlint.runtimes.channel import PROTOCOL, Event, decode, encode, next_event

IDLE_TIMEOUT = 90.0  # each end disconnects after this long without a message
_HEARTBEATS = 10  # heartbeats sent in that time
_CLOSE_SECONDS = 5
_SSH_ITSELF_FAILED = 255
# The first interpreter that exists reads the relay from stdin, so that nothing has to be there beforehand.
_BOOT = (
    'for p; do case $p in "~/"*) p=$HOME${{p#?}};; esac; [ -d "$p" ] && p=$p/bin/python; command -v "$p" >/dev/null && '
    'exec "$p" -B -c "import sys; exec(sys.stdin.buffer.read({length}))" {idle_timeout}; done; '
    'echo "it has none of these interpreters: $*" >&2; exit 127'
)


class Connection:
    """Sends commands to the relay and routes its messages. After it has ended, every use raises HostError."""

    def __init__(self, host: str, pythons: Sequence[str]) -> None:
        self._host, self._cause = host, ""
        self._is_established, self._has_ended = False, threading.Event()
        self._writing, self._closing = threading.Lock(), threading.Lock()
        self._answers: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._listeners: dict[int, queue.SimpleQueue[Event]] = {}
        self._numbers, self._last_heard = itertools.count(), time.monotonic()
        self._relay = (BACKENDS / "relay.py").read_bytes()
        boot = shlex.join(
            ["sh", "-c", _BOOT.format(length=len(self._relay), idle_timeout=IDLE_TIMEOUT), "sh", *pythons]
        )
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._ssh = subprocess.Popen(
                ["ssh", "-T", "-o", "BatchMode=yes", "-o", "RemoteCommand=none", "--", host, boot],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                start_new_session=True,  # after Ctrl-C it must live until the relay has cleaned up
            )
        except OSError as error:
            self._log.close()
            raise HostError(f"--host {host} needs the program `ssh` on PATH: {error.strerror}") from None

    def establish(self) -> Event:
        """Starts the relay on the host and returns its greeting."""
        for job in (self._listen, self._watch):
            threading.Thread(target=job, daemon=True).start()
        self._write(self._relay)
        greeting = self.receive_answer()
        assert greeting["protocol"] == PROTOCOL
        self._is_established = True
        threading.Thread(target=self._send_heartbeats, daemon=True).start()
        return greeting

    @property
    def is_open(self) -> bool:
        """Whether the connection is still usable."""
        return not self._has_ended.is_set()

    def send(self, command: str, payload: bytes = b"", **arguments: Any) -> None:
        """Sends a command to the relay."""
        self._write(encode({"do": command, "bytes": len(payload), **arguments}) + payload)

    def new_listener(self) -> tuple[int, queue.SimpleQueue[Event]]:
        """Allocates a worker number, and the queue on which that worker's events will arrive."""
        number = next(self._numbers)
        return number, self._listeners.setdefault(number, queue.SimpleQueue())

    def receive_answer(self) -> Event:
        """Waits for the relay's next answer to a command."""
        while not (message := self.next_event(self._answers, IDLE_TIMEOUT, Budget())):
            pass
        return message

    def next_event(self, events: queue.SimpleQueue[Event], seconds: float, budget: Budget) -> Event | None:
        """Takes the next event from a queue, or returns None after `seconds`."""
        event = next_event(events, seconds, budget) if self.is_open else None
        if not self.is_open:
            raise self._error()
        return event

    @contextlib.contextmanager
    def within(self, budget: Budget) -> Iterator[None]:
        """Bounds an exchange with the relay. When the budget ends, drops the connection and raises OutOfTimeError.

        Killing ssh is the only way to end a write to a host that has stopped reading.
        """
        timer = threading.Timer(min(budget.left, threading.TIMEOUT_MAX), self._drop, ["the time budget ran out"])
        timer.daemon = True
        timer.start()
        try:
            with self._closing_on_error():
                yield
        except HostError:
            budget.check()
            raise
        finally:
            timer.cancel()

    @contextlib.contextmanager
    def _closing_on_error(self) -> Iterator[None]:
        """Closes the connection if the block fails, since a partial exchange desynchronises the ends."""
        try:
            yield
        except BaseException:
            self.close()
            raise

    def _write(self, data: bytes) -> None:
        assert self._ssh.stdin
        with self._closing_on_error():
            try:
                with self._writing:
                    left = memoryview(data)
                    while left and self.is_open:
                        left = left[self._ssh.stdin.write(left) :]
            except (OSError, ValueError):  # ssh has gone, and the listener is about to learn why
                self._has_ended.wait(_CLOSE_SECONDS)
            if left:
                raise self._error()

    def _listen(self) -> None:
        assert self._ssh.stdout
        with io.BufferedReader(self._ssh.stdout) as stream:  # type: ignore[type-var]
            for message in _messages(stream):
                self._last_heard = time.monotonic()
                if "failed" in message:
                    self._cause = message["failed"]
                elif "worker" in message:
                    if event := decode(message["payload"]):
                        self._listeners[message["worker"]].put(event)
                elif "alive" not in message:
                    self._answers.put(message)
        self._end()

    def _send_heartbeats(self) -> None:
        with contextlib.suppress(HostError):
            while not self._has_ended.wait(IDLE_TIMEOUT / _HEARTBEATS):
                self.send("nothing")

    def _watch(self) -> None:
        while not self._has_ended.wait(IDLE_TIMEOUT / _HEARTBEATS):
            if time.monotonic() - self._last_heard > IDLE_TIMEOUT:
                self._drop(f"it has not answered for {IDLE_TIMEOUT:g} s")

    def _drop(self, cause: str) -> None:
        self._cause = cause
        interrupt.kill(self._ssh)
        self._end()

    def _end(self) -> None:
        self._has_ended.set()
        for waiting in (self._answers, *list(self._listeners.values())):
            waiting.put({})

    def _error(self) -> HostError:
        self.close()
        cause = self._cause.rstrip(".") or "ssh gave no reason"
        if self._is_established:
            return HostError(f"lost the connection to {self._host}: {cause}")
        if self._ssh.returncode == _SSH_ITSELF_FAILED:
            cause += f". `ssh {self._host}` has to work without a prompt"
        return HostError(f"--host {self._host} cannot be used: {cause}")

    def close(self) -> None:
        """Closes the connection, and waits briefly for the relay to clean up. It is safe in any thread."""
        assert self._ssh.stdin
        with self._closing:
            if self._log.closed:
                return
            self._end()
            if self._writing.acquire(timeout=_CLOSE_SECONDS):
                self._ssh.stdin.close()
                self._writing.release()
            try:
                self._ssh.wait(_CLOSE_SECONDS)
            except subprocess.TimeoutExpired:
                interrupt.kill(self._ssh)
                self._ssh.wait()
            with self._log as log:
                log.seek(0)
                self._cause = self._cause or log.read().decode(errors="replace").strip().rpartition("\n")[2]


def _messages(stream: IO[bytes]) -> Iterator[Event]:
    for message in filter(None, map(decode, stream)):
        if "bytes" in message:
            payload = stream.read(message["bytes"])
            if len(payload) == message["bytes"]:
                yield message | {"payload": payload}
