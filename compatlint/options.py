"""The settings of one check, whether they came from flags, a config file or the Python API."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal, NamedTuple

from compatlint.errors import UsageError
from compatlint.naming import TargetName
from compatlint.results import Finding

ProbeMode = Literal["auto", "never", "always"]
DEFAULT_TIMEOUT = 120.0
DEFAULT_BUDGET = 300.0  # for each target


class SizeRange(NamedTuple):
    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}..{self.high}"


ShapeSpec = tuple[SizeRange | None, ...]  # None leaves an axis as the model declares it


@dataclass(frozen=True, kw_only=True)
class Ignore:
    """Accepts a rule's findings, or only those whose node and target match the glob patterns."""

    rule: str
    reason: str
    node: str | None = None
    target: str | None = None

    def covers(self, finding: Finding, target: str) -> bool:
        node = finding.node.name if finding.node else ""
        return (
            fnmatchcase(finding.rule, self.rule)
            and fnmatchcase(node, self.node or "*")
            and any(fnmatchcase(name, self.target or "*") for name in TargetName.split(target).spellings)
        )


@dataclass(frozen=True, kw_only=True)
class Options:
    targets: tuple[str, ...] = ()
    probe: ProbeMode = "auto"
    python: Path | None = None
    use_rules: bool = True
    rule_folders: tuple[Path, ...] = ()
    offline: bool = False
    dims: Mapping[str, SizeRange] = field(default_factory=dict)
    shapes: Mapping[str, ShapeSpec] = field(default_factory=dict)
    inputs: Path | None = None
    timeout: float = DEFAULT_TIMEOUT
    budget: float | None = None
    tolerance: float | None = None
    plugins: tuple[Path, ...] = ()
    repro: Path | None = None
    ignores: tuple[Ignore, ...] = ()

    @property
    def settings(self) -> dict[str, object]:
        """What a back end may ask to have passed on to its probe."""
        return {"plugins": [str(plugin.absolute()) for plugin in self.plugins]}

    def seconds_for(self, targets: int) -> float:
        """The budget of one model. Unless one is given, it leaves room for a run to reach the timeout."""
        return self.budget or targets * max(DEFAULT_BUDGET, 2.5 * self.timeout)


@dataclass(frozen=True, kw_only=True)
class FixOptions:
    unsafe: bool = False
    output: Path | None = None
    in_place: bool = False


def parse_size(text: str | int) -> SizeRange:
    match = re.fullmatch(r"([0-9]{1,12})(?:\.\.([0-9]{1,12}))?", str(text).strip())
    if not match or not 0 < int(match[1]) <= int(match[2] or match[1]):
        raise UsageError(f"{text!r} is not a size: write a positive number such as 4, or a range such as 1..8")
    return SizeRange(int(match[1]), int(match[2] or match[1]))


def parse_shape(shape: str | Iterable[int | str]) -> ShapeSpec:
    sizes = re.split("[xX,]", shape) if isinstance(shape, str) else shape
    return tuple(None if str(size).strip() == "-1" else parse_size(size) for size in sizes)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing."""
    others = {choice.lower(): choice for choice in choices if choice != word}
    close = difflib.get_close_matches(word.lower(), others, n=1)
    return f" Did you mean {others[close[0]]!r}?" if close else ""
