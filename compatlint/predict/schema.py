"""The three kinds of file in a rules folder: rules, shared terms and operator tables."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from compatlint.results import Effect, Severity

Versions = str | list[str]  # PEP 440 specifiers; a list means any of them


class _Strict(Struct, forbid_unknown_fields=True, kw_only=True):
    """A misspelt key is an error, not a rule that quietly does something else."""


class Examples(_Strict):
    """Graphs in ONNX's text syntax: one that has the fault, and a near miss that does not."""

    bad: str
    good: str
    opset: int = 13
    shapes: dict[str, str] = {}
    external_weights: bool = False
    sparse_weights: bool = False


class Rule(_Strict, rename={"error_pattern": "says", "workaround": "aid"}):
    id: Annotated[str, Meta(pattern=r"^[a-z][a-z0-9-]*/[a-z0-9]+(-[a-z0-9]+)*$")]
    title: str
    why: str
    remedy: str
    effect: Effect | dict[str, Effect]
    format: Literal[1] = 1
    versions: Versions = ""
    unverified: Versions = []
    scope: Literal["node", "model", "storage", "built-in"] = "node"
    ops: list[str] = []
    when: str = "True"
    even_if_folded: bool = False
    severity: Severity | None = None
    message: str | None = None
    fix: str | list[str] = []
    error_pattern: str | None = None
    workaround: str | None = None
    intermittent: bool = False
    source: str | list[str] = []
    examples: Examples | None = None

    @property
    def runtime(self) -> str:
        return self.id.partition("/")[0]

    @property
    def fixes(self) -> list[str]:
        return as_list(self.fix)

    def effect_on(self, version: Version) -> Effect:
        if isinstance(self.effect, str):
            return self.effect
        return next(
            (e for versions, e in self.effect.items() if covers(versions, version)), [*self.effect.values()][-1]
        )


class Term(_Strict, rename={"body": "is"}):
    doc: str
    body: str
    args: list[str] = []


class Terms(_Strict):
    runtime: str
    terms: dict[str, Term]
    format: Literal[1] = 1


class Operators(_Strict):
    """The versions that have each operator."""

    runtime: str
    supported: dict[str, Versions]
    format: Literal[1] = 1


def as_list(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


@cache
def _contains(specifier: str, version: Version) -> bool:
    return SpecifierSet(specifier).contains(version)


def covers(versions: Versions, version: Version) -> bool:
    return any(_contains(specifier, version) for specifier in as_list(versions))
