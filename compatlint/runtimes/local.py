"""Runs a probe in a child process on this machine."""

from __future__ import annotations

import contextlib
import os
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from compatlint import interrupt
from compatlint.budget import Budget
from compatlint.errors import RuntimeUnavailableError
from compatlint.resources import BACKENDS
from compatlint.runtimes.channel import Event, decode, encode, next_event

_LOG_TAIL = 400


class LocalChannel:
    """A `Channel` to a child process, which reads and writes files in place."""

    def __init__(self, python: Path, script: Path, module: str, budget: Budget) -> None:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "OPENBLAS_NUM_THREADS": "1"}
        if python != Path(sys.executable):
            environment.pop("PYTHONHOME", None)
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._process = subprocess.Popen(
                [python, BACKENDS / "serve.py", script, module],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env=environment,
                start_new_session=True,  # Ctrl-C is ours to handle, and one signal can reach the worker's children
            )
        except OSError as error:
            self._log.close()
            raise RuntimeUnavailableError(f"{python} does not start: {error.strerror}") from None
        self._events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for event in filter(None, map(decode, lines)):
                self._events.put(event)
        self._events.put({"closed": None})

    @property
    def is_open(self) -> bool:
        """Whether the process is still running."""
        return self._process.poll() is None

    def send(self, request: Event, budget: Budget) -> None:
        """Writes a request to the process's stdin."""
        assert self._process.stdin
        self._log.seek(0)
        self._log.truncate()
        with contextlib.suppress(OSError):  # a process that has just died says so in `receive`
            self._process.stdin.write(encode(request))
            self._process.stdin.flush()

    def receive(self, seconds: float, budget: Budget) -> Event | None:
        """Waits for the next event. If the process ends, the event has its exit status and last output."""
        event = next_event(self._events, seconds, budget)
        if not event or "closed" not in event:
            return event
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.abort()
        self._log.seek(0)
        return {"closed": self._process.wait(), "log": self._log.read().decode(errors="replace").strip()[-_LOG_TAIL:]}

    def fetch(self, files: Sequence[str], budget: Budget) -> Sequence[str]:
        """Returns the paths unchanged, since the files are already local."""
        return files

    def abort(self) -> None:
        """Kills the process and its children. It is safe to call from any thread."""
        interrupt.kill(self._process)

    def close(self) -> None:
        """Kills the process, waits for it, and closes its pipes."""
        assert self._process.stdin
        self.abort()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._log.close()
