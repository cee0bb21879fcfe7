"""Makes SIGTERM and SIGHUP unwind as Ctrl-C does, which stops the child processes and deletes the scratch files."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys

from compatlint.errors import CompatlintError

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
_received: list[int] = []


class StoppedError(CompatlintError):
    """Somebody else told one of our child processes to stop. That says nothing about a model or a runtime."""


def handle_signals() -> None:
    """For entry points only: a program that calls the API keeps its own handlers."""
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _unwind)


def _unwind(number: int, _: object) -> None:
    _received.append(number)
    # `timeout` and a closing terminal signal twice. Only an impatient Ctrl-C may cut the cleaning short.
    if len(_received) == 1 or number == signal.SIGINT:
        raise KeyboardInterrupt


def exit_status() -> int | None:
    """What a shell expects after the signal that arrived, if one did."""
    return 128 + _received[0] if _received else None


def raise_if_signalled() -> None:
    """Only the main thread gets signals, so code that waits in another one calls this now and then."""
    if _received:
        raise KeyboardInterrupt


def raise_if_stopped(name: str, status: int) -> None:
    """For a child that has ended. A signal to a whole job can reach it before us."""
    raise_if_signalled()
    if -status in _SIGNALS:
        raise StoppedError(f"{name} was stopped from outside, by {signal.Signals(-status).name}")


def kill(child: subprocess.Popen[bytes]) -> None:
    """Ends a child that was started in a session of its own, and on POSIX its children too."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
