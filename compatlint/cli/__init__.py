"""The command line. Heavy modules are imported inside the commands, so that `--help` answers at once."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

import click

from compatlint import interrupt
from compatlint.cli.check import check
from compatlint.cli.rules import explain, rules
from compatlint.cli.runtimes import runtimes
from compatlint.errors import CompatlintError, cause_of
from compatlint.report import console

_COMMANDS: dict[str, click.Command] = {"rules": rules, "explain": explain, "runtimes": runtimes}
_USAGE, _INTERRUPTED, _BROKEN_PIPE = 2, 130, 141


def run(arguments: Sequence[str]) -> int:
    """Runs a command line and returns its exit status."""
    command: click.Command = check
    name, rest = "compatlint", list(arguments)
    if rest and rest[0] in _COMMANDS:
        name, command = f"compatlint {rest[0]}", _COMMANDS[rest.pop(0)]

    def invoke() -> int:
        with command.make_context(name, rest, help_option_names=["-h", "--help"]) as context:
            return command.invoke(context) or 0

    return _report_errors(invoke)


def _report_errors(work: Callable[[], int]) -> int:
    """Runs `work`, and turns any error that a user can cause into a message and an exit status."""
    try:
        return work()
    except click.exceptions.Exit as early:
        return early.exit_code
    except click.ClickException as error:
        error.show()
    except BrokenPipeError:
        console.discard(sys.stdout)
        return _BROKEN_PIPE
    except (CompatlintError, OSError) as error:
        console.show_error(cause_of(error))
    return _USAGE


def launch(work: Callable[[], int]) -> NoReturn:
    """Runs `work` as the whole process. After a signal, the exit status names it, whatever else went wrong."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy starts faster, and nothing here multiplies matrices
    gc.set_threshold(500_000)  # a graph is many small objects that all stay alive, so collecting often is wasted
    try:
        interrupt.handle_signals()
        status = _report_errors(work)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    gc.freeze()  # collecting a large graph at exit would take longer than some checks
    sys.exit(interrupt.exit_status() or status)


def main() -> NoReturn:
    """Runs the `compatlint` command."""
    launch(lambda: run(sys.argv[1:]))
