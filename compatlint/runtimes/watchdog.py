"""Kills compatlint if it is still running some time after it was told to stop.

Python runs a signal handler only between two bytecodes of the main thread. A long call into native code delays it, and
a busy thread delays the exit that follows. So the deadline is kept by another process, which runs this file.
"""

from __future__ import annotations

import os
import select
import signal
import sys
import time
from functools import cache

GRACE_SECONDS = 15  # for the orderly exit, which may have to wait for an ssh connection to close


@cache
def start() -> None:
    """Starts the watchdog, on POSIX. It must be called in the main thread, and ends with this process."""
    if sys.platform == "win32":
        return
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    redirections = [
        (os.POSIX_SPAWN_DUP2, reader, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        (os.POSIX_SPAWN_DUP2, 1, 2),
    ]
    command = [sys.executable, "-I", "-S", __file__, str(os.getpid()), str(GRACE_SECONDS)]
    # A signal for the whole process group reaches the watchdog too.
    os.posix_spawn(sys.executable, command, os.environ, file_actions=redirections, setsigmask=_stop_signals())
    os.close(reader)
    signal.set_wakeup_fd(writer)  # the interpreter writes each signal's number there at once, whatever it is doing


def _stop_signals() -> set[int]:
    return {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}


def _watch(parent: int, grace: float) -> None:
    """Reads signal numbers from stdin, which closes when the parent exits."""
    deadline = None
    while select.select([0], [], [], None if deadline is None else max(deadline - time.monotonic(), 0))[0]:
        if not (numbers := os.read(0, 64)):
            return
        if deadline is None and _stop_signals().intersection(numbers):
            deadline = time.monotonic() + grace
    os.kill(parent, signal.SIGKILL)


if __name__ == "__main__":
    _watch(int(sys.argv[1]), float(sys.argv[2]))
