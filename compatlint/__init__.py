"""Checks that an ONNX model loads and gives the right answers on the runtime that it ships on."""

from compatlint.api import assert_compatible, check, fix
from compatlint.errors import CompatlintError, UsageError
from compatlint.results import Finding, Fixed, NodeRef, Result, SourceLine
from compatlint.version import __version__ as __version__

__all__ = [
    "CompatlintError",
    "Finding",
    "Fixed",
    "NodeRef",
    "Result",
    "SourceLine",
    "UsageError",
    "assert_compatible",
    "check",
    "fix",
]
