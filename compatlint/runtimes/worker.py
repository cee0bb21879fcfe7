"""A process that runs a probe. Its crashes and hangs come back as results."""

from __future__ import annotations

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Literal

from compatlint import interrupt
from compatlint.budget import Budget
from compatlint.errors import RuntimeUnavailableError, UsageError
from compatlint.resources import BACKENDS
from compatlint.results import Effect

_START_SECONDS = 120
_LOG_TAIL = 400
Event = dict[str, Any]
Stage = Literal["convert", "load", "build", "run"]
_DOING = {"convert": "converting", "load": "loading", "build": "building", "run": "running"}


@dataclass(frozen=True)
class Failure:
    """What stopped a request, in the runtime's own words. `index` is that of the feed that was being run."""

    effect: Effect
    message: str
    stage: Stage
    index: int = 0


@dataclass
class Reply:
    """`outputs[index]` lists the files of each distinct run of that feed. Feeds after a failure do not run."""

    outputs: list[list[list[str | None]]] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    failure: Failure | None = None
    workarounds: list[list[str]] = field(default_factory=lambda: [[]])


class Worker:
    """Starts on demand, answers one request at a time, and starts again after a crash or a hang."""

    def __init__(self, python: Path, script: Path, module: str) -> None:
        self.python = python
        self._command = [str(python), str(BACKENDS / "serve.py"), str(script), module]
        self._process: subprocess.Popen[bytes] | None = None
        self._about: Event | None = None
        self._aborted = False

    def start(self) -> None:
        """Returns at once, so that the runtime imports while the caller does something else."""
        if self._aborted:
            raise KeyboardInterrupt
        if self._process and self._process.poll() is None:
            return
        self.close()
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "OPENBLAS_NUM_THREADS": "1"}
        if self.python != Path(sys.executable):
            environment.pop("PYTHONHOME", None)
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._process = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env=environment,
                start_new_session=True,  # Ctrl-C is ours to handle, and one signal can reach the worker's children
            )
        except OSError as error:
            self._log.close()
            raise RuntimeUnavailableError(f"{self.python} does not start: {error.strerror}") from None
        self._events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._greeted = False
        threading.Thread(target=_relay, args=(self._process.stdout, self._events), daemon=True).start()

    def about(self) -> Event:
        """The runtime's `version` and `device`."""
        if self._about is None:
            self._ready()
        assert self._about
        return self._about

    def _ready(self) -> None:
        self.start()
        if self._greeted:
            return
        greeting = self._next(time.monotonic() + _START_SECONDS)
        if "version" not in greeting:
            problem = greeting.get("broken") or self._log_tail() or "it gave no answer"
            self._end(greeting)
            raise RuntimeUnavailableError(problem)
        self._about, self._greeted = greeting, True

    def ask(self, request: Event, timeout: float, budget: Budget) -> Reply:
        """`timeout` applies to each stage and each feed on its own. Raises OutOfTimeError when `budget` ends first."""
        budget.check()
        self._ready()
        assert self._process and self._process.stdin
        self._log.seek(0)
        self._log.truncate()
        with contextlib.suppress(OSError):  # a worker that has just died is reported below
            self._process.stdin.write(json.dumps({"workarounds": None, **request}).encode() + b"\n")
            self._process.stdin.flush()
        reply, index, status = Reply(), 0, 0
        stage: Stage = "load"
        while "done" not in (event := self._next(time.monotonic() + min(timeout, budget.left))):
            if "stage" in event:
                stage, index = event["stage"], event["index"]
            elif "workarounds" in event:
                reply.workarounds = event["workarounds"]
            elif "outputs" in event:
                reply.outputs += [[] for _ in range(index + 1 - len(reply.outputs))]
                reply.outputs[index].append(event["outputs"])
                reply.seconds.append(event["seconds"])
            elif "error" in event:
                effect: Effect = "load" if stage in ("convert", "load") else "run"
                reply.failure = Failure(effect, event["error"], stage, index)
            elif "died" in event:
                reply.failure = Failure("crash", _cause_of_death(event["died"], stage), stage, index)
                status = event["died"]
            else:
                reply.failure = self._lost(event, timeout, stage, index)
                budget.check()
                break
        interrupt.raise_if_stopped("the runtime", status)
        return reply

    def _lost(self, event: Event, timeout: float, stage: Stage, index: int) -> Failure:
        status = self._end(event)
        if "refused" in event:
            raise UsageError(event["refused"])
        if "broken" in event:
            raise RuntimeUnavailableError(event["broken"])
        if "closed" in event:
            return Failure("crash", _cause_of_death(status, stage), stage, index)
        return Failure("timeout", f"no answer in {timeout:g} s while {_DOING[stage]}", stage, index)

    def _end(self, last: Event) -> int:
        """Closes the worker and gives its exit status. Raises if it was told to stop, which is no model's fault."""
        assert self._process
        process = self._process
        if "closed" in last:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(1)
        self.close()
        interrupt.raise_if_stopped("the runtime", process.returncode)
        return process.returncode

    def _next(self, deadline: float) -> Event:
        try:
            return self._events.get(timeout=min(max(deadline - time.monotonic(), 0), threading.TIMEOUT_MAX))
        except queue.Empty:
            return {"silent": True}

    def _log_tail(self) -> str:
        self._log.seek(0)
        return self._log.read().decode(errors="replace").strip()[-_LOG_TAIL:]

    def abort(self) -> None:
        """Stops the worker for good. Unlike `close`, it may be called while another thread is asking."""
        self._aborted = True
        if process := self._process:
            interrupt.kill(process)

    def close(self) -> None:
        if self._process is None:
            return
        process, self._process = self._process, None
        interrupt.kill(process)
        process.wait()
        with contextlib.suppress(OSError):
            assert process.stdin
            process.stdin.close()
        self._log.close()


def _relay(stream: IO[bytes], events: queue.SimpleQueue[Event]) -> None:
    with stream:
        for line in stream:
            with contextlib.suppress(ValueError):  # a site hook may print before the worker takes stdout over
                if isinstance(event := json.loads(line), dict):
                    events.put(event)
    events.put({"closed": True})


def _cause_of_death(status: int, stage: str) -> str:
    if status >= 0:
        return f"exited with status {status} while {_DOING[stage]}"
    name = signal.Signals(-status).name if -status in set(signal.Signals) else f"signal {-status}"
    hint = ", most likely for want of memory" if name == "SIGKILL" else ""
    return f"killed by {name} while {_DOING[stage]}{hint}"
