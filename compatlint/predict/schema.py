"""The three kinds of file in a rules folder: rules, shared terms and operator tables."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, structs
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from compatlint.results import Category, Effect, Finding, Severity

STANDARD = "onnx"  # the runtime whose rules apply on every target
Versions = str | list[str]  # PEP 440 specifiers; a list means any of them
Effects = Effect | Annotated[list[Effect], Meta(min_length=1)]  # several where the sizes decide; the usual one first
EffectsByVersion = Effects | Annotated[dict[str, Effects], Meta(min_length=1)]
T = TypeVar("T", bound=str)
_KEYS = {"error_pattern": "says", "workaround": "aid"}


class _Strict(Struct, forbid_unknown_fields=True, kw_only=True):
    """Refuses unknown keys, so that a misspelt one is an error."""


class Examples(_Strict):
    """Two graphs in ONNX's text syntax: one that has the fault, and a similar one that does not."""

    bad: str
    good: str
    opset: int = 13
    shapes: dict[str, str] = {}
    external_weights: bool | str = False  # a string replaces the `.data` that ends the name of their file
    sparse_weights: bool = False


class Trigger(_Strict):
    """The values of one input without which a fault does not show."""

    values: Literal["above", "below", "beyond", "zero", "offset", "ties", "empty"]
    limit: float = 0.0
    input: int = 0


class Case(_Strict, rename=_KEYS):
    """One form of a fault. Its `versions`, `ops` and `when` narrow the rule's; any other key replaces the rule's."""

    title: str
    when: str = "True"
    versions: Versions | None = None
    unverified: Versions | None = None
    ops: list[str] | None = None
    effect: EffectsByVersion | None = None
    severity: Severity | None = None
    message: str | None = None
    remedy: str | None = None
    fix: str | list[str] | None = None
    error_pattern: str | None = None
    intermittent: bool | None = None
    trigger: Trigger | None = None
    source: str | list[str] | None = None
    examples: Examples | None = None


class Rule(_Strict, rename=_KEYS):
    """One cause of failure. docs/writing-rules.md describes each key."""

    id: Annotated[str, Meta(pattern=r"^[a-z][a-z0-9-]*/[a-z0-9]+(-[a-z0-9]+)*$")]
    title: str
    why: str
    remedy: str
    effect: EffectsByVersion
    format: Literal[1] = 1
    extends: str | None = None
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
    trigger: Trigger | None = None
    source: str | list[str] = []
    examples: Examples | None = None
    cases: list[Case] = []
    category: Category = "runtime"

    def __post_init__(self) -> None:
        if (self.runtime == STANDARD or self.effect == "policy") and self.category == "runtime":
            self.category = "model"

    def finding(self, *, severity: Severity, effect: Effect, message: str, **details: Any) -> Finding:
        """Builds a finding of this rule. `details` are further fields of `Finding`."""
        details.setdefault("remedy", self.remedy.strip())
        return Finding(
            rule=self.id, title=self.title, category=self.category, severity=severity, effect=effect, message=message,
            **details,
        )  # fmt: skip

    @property
    def runtime(self) -> str:
        """The runtime that the rule is about: the part of its id before the slash."""
        return self.id.partition("/")[0]

    @property
    def forms(self) -> list[Rule]:
        """One rule for each case, with the case's keys filled in. `when` stays the part that the cases share."""
        return [self._as_in(case) for case in self.cases] or [self]

    def _as_in(self, case: Case) -> Rule:
        given = {key: value for key, value in structs.asdict(case).items() if value is not None}
        return structs.replace(self, **given | {"title": self.title, "when": self.when, "cases": []})

    @property
    def fixes(self) -> list[str]:
        """The rewrites that any case names, in the order in which to try them."""
        return list(dict.fromkeys(fix for form in self.forms for fix in as_list(form.fix)))

    def applies_to(self, version: Version) -> bool:
        """Whether the rule, and at least one of its cases, covers a version."""
        return covers(self.versions, version) and any(covers(form.versions, version) for form in self.forms)

    @property
    def effects_by_version(self) -> dict[str, list[Effect]]:
        """`effect` in its most general form: a table from version ranges to lists of effects."""
        table = self.effect if isinstance(self.effect, dict) else {"": self.effect}
        return {versions: as_list(effects) for versions, effects in table.items()}

    def effects_on(self, version: Version) -> list[Effect]:
        """Returns the effects on a version. The last row of a table applies where no row covers it."""
        table = self.effects_by_version
        return next(
            (effects for versions, effects in table.items() if covers(versions, version)), [*table.values()][-1]
        )


class Term(_Strict, rename={"body": "is"}):
    """A named expression that conditions can use."""

    doc: str
    body: str
    args: list[str] = []


class Terms(_Strict):
    """A file that defines terms for one runtime."""

    runtime: str
    terms: dict[str, Term]
    format: Literal[1] = 1


class MissingKernel(_Strict):
    """Types that ONNX allows for an operator's type parameter `of`, and for which the runtime has no kernel."""

    opsets: tuple[int, int]  # those in which the first and the last of the operator's forms that it holds for came
    of: str
    types: str
    versions: Versions = ""


class Operators(_Strict):
    """A file that lists the versions of a runtime that have each operator."""

    runtime: str
    supported: dict[str, Versions]
    missing_kernels: dict[str, list[MissingKernel]] = {}
    format: Literal[1] = 1


def as_list(value: T | list[T]) -> list[T]:
    """Normalises a key that takes one string or a list of them."""
    return [value] if isinstance(value, str) else value


@cache
def _contains(specifier: str, version: Version) -> bool:
    return SpecifierSet(specifier).contains(version)


def covers(versions: Versions, version: Version) -> bool:
    """Whether a version lies in any of the ranges."""
    return any(_contains(specifier, version) for specifier in as_list(versions))
