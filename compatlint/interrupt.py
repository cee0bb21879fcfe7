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
    """A child process was told to stop from outside. Neither the model nor the runtime is at fault."""


def handle_signals() -> None:
    """Installs the signal handlers. Only entry points call it, so that API callers keep their own."""
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _unwind)


def _unwind(number: int, _: object) -> None:
    _received.append(number)
    # `timeout` and a closing terminal signal twice. Only another Ctrl-C may interrupt the clean-up.
    if len(_received) == 1 or number == signal.SIGINT:
        raise KeyboardInterrupt


def exit_status() -> int | None:
    """Returns the shell's conventional exit status for the first signal received, or None if none was."""
    return 128 + _received[0] if _received else None


def raise_if_signalled() -> None:
    """Raises KeyboardInterrupt if a signal has arrived.

    Only the main thread receives signals, so code that waits in another thread calls this periodically.
    """
    if _received:
        raise KeyboardInterrupt


def raise_if_stopped(name: str, status: int) -> None:
    """Raises if a child's exit `status` shows that it was stopped by an outside signal.

    A signal sent to a whole job can reach the child before it reaches this process.
    """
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
