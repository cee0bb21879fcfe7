"""The command line. Heavy modules are imported inside the commands, so that `--help` answers at once."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from compatlint.cli.check import check
from compatlint.cli.rules import explain, rules
from compatlint.cli.runtimes import runtimes
from compatlint.errors import CompatlintError
from compatlint.report import console

_COMMANDS: dict[str, click.Command] = {"rules": rules, "explain": explain, "runtimes": runtimes}
_USAGE, _INTERRUPTED, _BROKEN_PIPE = 2, 130, 141


def run(arguments: Sequence[str]) -> int:
    command, name, rest = check, "compatlint", list(arguments)
    if rest and rest[0] in _COMMANDS:
        name, command = f"compatlint {rest[0]}", _COMMANDS[rest.pop(0)]
    try:
        with command.make_context(name, rest, help_option_names=["-h", "--help"]) as context:
            return command.invoke(context) or 0
    except click.exceptions.Exit as early:
        return early.exit_code
    except click.ClickException as error:
        error.show()
        return _USAGE
    except CompatlintError as error:
        console.complain(str(error))
        return _USAGE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it flushes at exit
        return _BROKEN_PIPE
    except OSError as error:
        console.complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return _USAGE


def main() -> NoReturn:
    # Unwinding, unlike dying on the spot, stops the workers and deletes the scratch files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy starts faster, and nothing here multiplies matrices
    sys.exit(run(sys.argv[1:]))
