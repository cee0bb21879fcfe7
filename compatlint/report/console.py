"""The only module that prints: reports to stdout, progress and errors to stderr."""

from __future__ import annotations

import errno
import logging
import os
import sys
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

import click

from compatlint.errors import UsageError
from compatlint.progress import Kind, Progress
from compatlint.report import summary
from compatlint.report.wording import plain
from compatlint.results import Result

_HEARTBEAT_SECONDS = 15


def _wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")


def show(text: str, *, to_stderr: bool = False) -> None:
    """Prints text to stdout or stderr, in colour where the stream supports it.

    A failed write to stdout is an error, because the report is lost. A failed write to stderr is ignored.
    """
    stream: TextIO | None = sys.stderr if to_stderr else sys.stdout
    try:
        if stream is None:
            raise OSError(errno.EBADF, "it is closed")
        encoding = stream.encoding or "utf-8"
        printable = text.encode(encoding, "backslashreplace").decode(encoding)
        click.echo(printable, nl=False, err=to_stderr, color=_wants_colour(stream))
    except OSError as error:
        discard(stream)
        if to_stderr:
            return
        if isinstance(error, BrokenPipeError):
            raise
        raise UsageError(f"cannot write to stdout: {error.strerror}") from None


def discard(stream: TextIO | None) -> None:
    """Redirects a broken stream to the null device, so that Python does not complain when it flushes at exit."""
    if stream:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def show_error(message: str) -> None:
    """Prints an error message to stderr."""
    show(f"{click.style('error', fg='red', bold=True)}: {plain(message)}\n", to_stderr=True)


def echo_problems(results: Sequence[Result]) -> None:
    """Prints to stderr what could not be checked or run, for when stdout is read by a program."""
    for error in dict.fromkeys(result.error for result in results if result.error):
        show_error(error)
    for target, reason in summary.fallbacks(results).items():
        warning = plain(summary.fallback_warning(target, reason))
        show(f"{click.style('warning', fg='yellow', bold=True)}: {warning}\n", to_stderr=True)


class _DebugHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        trace = traceback.format_exception(record.exc_info[1]) if record.exc_info else []
        lines = [
            f"{record.relativeCreated / 1000:7.2f} {record.module}: {record.getMessage()}",
            *"".join(trace).splitlines(),
        ]
        show("".join(f"{plain(line)}\n" for line in lines), to_stderr=True)


def show_debug_log() -> None:
    """Sends compatlint's debug log to stderr."""
    logger = logging.getLogger("compatlint")
    logger.setLevel(logging.DEBUG)
    logger.handlers = [_DebugHandler()]


@contextmanager
def _progress_log() -> Iterator[Progress]:
    """Prints notices and milestones immediately, and the current status at regular intervals."""
    status, is_done, started = "", threading.Event(), time.monotonic()

    def log(kind: Kind, message: str) -> None:
        nonlocal status
        status = message
        if kind != "status":
            show(f"{plain(message)}\n", to_stderr=True)

    def beat() -> None:
        while not is_done.wait(_HEARTBEAT_SECONDS):
            show(f"{plain(status)} ({time.monotonic() - started:.0f} s)\n", to_stderr=True)

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield log
    finally:
        is_done.set()


@contextmanager
def progress_display() -> Iterator[Progress]:
    """Yields a progress callback that shows a spinner on a terminal, and plain lines in a log."""
    if not sys.stderr or not sys.stderr.isatty():
        with _progress_log() as log:
            yield log
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True)
    with console.status("") as status:

        def spin(kind: Kind, message: str) -> None:
            if kind == "notice":
                console.print(Text(plain(message)))
            status.update(Text("installing" if kind == "notice" else plain(message)))

        yield spin
