"""The settings of one check, whether they came from flags, a config file or the Python API."""

from __future__ import annotations

import difflib
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Literal

from compatlint.errors import UsageError
from compatlint.input_specs import DimSpec, ShapeSpec, ValueRange
from compatlint.naming import TargetName
from compatlint.results import Finding

ProbeMode = Literal["auto", "never", "always"]
DEFAULT_TIMEOUT = 120.0
DEFAULT_BUDGET = 300.0  # for each target
_HOST = re.compile(r"(\w[\w.+@-]*@)?[\w:][\w.+:%-]*", re.ASCII)  # excludes options and shell syntax


@dataclass(frozen=True, kw_only=True)
class Ignore:
    """Accepts a rule's findings, or only those whose node and target match the glob patterns."""

    rule: str
    reason: str
    node: str | None = None
    target: str | None = None

    def covers(self, finding: Finding, target: str) -> bool:
        """Returns whether this entry accepts a finding on the named target."""
        node = finding.node.name if finding.node else ""
        return (
            fnmatchcase(finding.rule, self.rule)
            and fnmatchcase(node, self.node or "*")
            and any(fnmatchcase(name, self.target or "*") for name in TargetName.split(target).spellings)
        )


@dataclass(frozen=True, kw_only=True)
class ImageOptions:
    """How a picture becomes an input: `(pixel * scale - mean) / std`. Without a scale, floats get 0..1."""

    scale: float | None = None
    mean: tuple[float, ...] = (0,)
    std: tuple[float, ...] = (1,)
    order: Literal["rgb", "bgr"] = "rgb"


@dataclass(frozen=True, kw_only=True)
class Options:
    """The targets and settings for checking one model.

    `arrays` holds in-memory samples, in place of `inputs`. The keys of `shapes`, `ranges` and `state` are names of
    inputs or globs: read them with `input_specs.setting_for`.
    """

    targets: tuple[str, ...] = ()
    probe: ProbeMode = "auto"
    pythons: tuple[Path, ...] = ()
    host: str | None = None
    use_rules: bool = True
    rule_folders: tuple[Path, ...] = ()
    offline: bool = False
    dims: Mapping[str, DimSpec] = field(default_factory=dict)
    shapes: Mapping[str, ShapeSpec] = field(default_factory=dict)
    ranges: Mapping[str, ValueRange] = field(default_factory=dict)
    state: Mapping[str, str] = field(default_factory=dict)
    inputs: Path | None = None
    arrays: tuple[Mapping[str, object], ...] = ()
    image: ImageOptions = ImageOptions()
    outputs: tuple[str, ...] = ()
    timeout: float = DEFAULT_TIMEOUT
    budget: float | None = None
    tolerance: float | None = None
    plugins: tuple[Path, ...] = ()
    repro: Path | None = None
    ignores: tuple[Ignore, ...] = ()
    has_baseline: bool = False

    def __post_init__(self) -> None:
        if self.host is not None and not _HOST.fullmatch(self.host):
            raise UsageError(f"--host {self.host!r} is not [USER@]HOST; ports and other settings go in your ssh config")

    @property
    def settings(self) -> dict[str, object]:
        """The options that a back end can request for its probe."""
        return {"plugins": [plugin.as_posix() if self.host else str(plugin.absolute()) for plugin in self.plugins]}

    def seconds_for(self, targets: int, compiling: float = 0) -> float:
        """Returns one model's time budget: the user's, or a default that allows for timeouts and slow builds."""
        return self.budget or targets * max(DEFAULT_BUDGET, 2.5 * self.timeout) + compiling


@dataclass(frozen=True, kw_only=True)
class FixOptions:
    """What `--fix` may do, and where its model goes."""

    unsafe: bool = False
    output: Path | None = None
    in_place: bool = False
    is_artifact: bool = False  # the file is written whatever the outcome
    is_for_one_target: bool = False  # the file is one of a set, so a model that needs no repair is copied


@dataclass(frozen=True, kw_only=True)
class Artifact:
    """A file to ship, which `--fix` makes from `source`. Both paths are relative to the working folder."""

    source: str
    path: str
    unsafe: bool = False


@dataclass(frozen=True, kw_only=True)
class Invocation:
    """How the user asked for a run, apart from the config file. Suggested commands repeat it."""

    settings: Mapping[str, Any] = field(default_factory=dict)  # the fields of `Options` that flags or arguments set
    flags: tuple[str, ...] = ()  # any other flags that can change the outcome, such as --config
    fix: FixOptions | None = None
    is_in_memory: bool = False  # the model has no file that a command could name
    config_file: Path | None = None  # where settings for this project go, whether or not the file exists yet
    config_table: str = ""  # what the names of tables start with in that file


def _quotient(text: str) -> float:
    above, _, below = text.partition("/")
    if not math.isfinite(number := float(above) / float(below or 1)):
        raise ValueError(text)
    return number


def parse_image(
    scale: object = None, mean: object = None, std: object = None, order: str | None = None
) -> ImageOptions:
    """Parses the image preprocessing options. Numbers may be text, such as `1/255` or `0.485,0.456,0.406`."""

    def numbers(name: str, given: object, default: float, *, may_be_zero: bool = False) -> tuple[float, ...]:
        parts = given if isinstance(given, list | tuple) else str(default if given is None else given).split(",")
        try:
            parsed = tuple(_quotient(str(part)) for part in parts)
        except (ValueError, ArithmeticError):
            parsed = ()
        if not parsed or not (may_be_zero or all(parsed)):
            raise UsageError(
                f"{given!r} is not a valid image {name}: write a number such as 0.5 or 1/255, or one for each channel"
            )
        return parsed

    order = (order or "rgb").strip().lower()
    if order not in ("rgb", "bgr"):
        raise UsageError(f"the image order is rgb or bgr, not {order!r}")
    factor, *others = numbers("scale", scale, 1)
    if others:
        raise UsageError("the image scale is one number; the std can differ by channel")
    return ImageOptions(
        scale=None if scale is None else factor,
        mean=numbers("mean", mean, 0, may_be_zero=True),
        std=numbers("std", std, 1),
        order="bgr" if order == "bgr" else "rgb",
    )


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Returns a sentence that suggests the closest choice, to append to an error, or "" if none is close."""
    others = {choice.lower(): choice for choice in choices if choice != word}
    close = difflib.get_close_matches(word.lower(), others, n=1)
    return f" Did you mean {others[close[0]]!r}?" if close else ""
