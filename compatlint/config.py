"""Reads `compatlint.toml`, or the `[tool.compatlint]` table of `pyproject.toml`.

A config file arrives with a repository, so no key in it can name a program or a library to run.
"""

from __future__ import annotations

import os
import sys
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from compatlint.discovery import relative
from compatlint.errors import NUMBER_TOO_LONG, UsageError
from compatlint.input_specs import SETTINGS, parse_input_settings
from compatlint.options import Ignore, Options, ProbeMode, parse_image
from compatlint.targets import parse_targets
from compatlint.yamlfile import check_format, explain_mismatch

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FailOn = Literal["error", "warning", "note", "never"]
FILE_NAMES = ("compatlint.toml", "pyproject.toml")
_Positive = Annotated[float, Meta(gt=0)]
_FLAGS_ONLY = ("python", "plugin", "plugins")


class _Ignore(Struct, forbid_unknown_fields=True):
    rule: str
    reason: Annotated[str, Meta(pattern=r"\S")]
    node: str | None = None
    target: str | None = None


class _Settings(Struct, forbid_unknown_fields=True, rename="kebab", kw_only=True):
    targets: list[str] | None = None
    probe: ProbeMode | None = None
    dims: dict[str, int | str] = {}
    shapes: dict[str, str | list[int | str]] = {}
    ranges: dict[str, str | int | float | list[int | float]] = {}
    state: dict[str, str] = {}
    inputs: str | None = None
    image_scale: float | str | None = None
    image_mean: float | list[float] | None = None
    image_std: float | list[float] | None = None
    image_order: str | None = None
    outputs: list[str] | None = None
    tolerance: _Positive | None = None
    timeout: _Positive | None = None
    budget: _Positive | None = None
    ignore: list[_Ignore] = []


class _Override(_Settings, kw_only=True):
    paths: list[str]


class _File(_Settings, kw_only=True):
    format: Literal[1] = 1
    paths: list[str] = []
    exclude: list[str] = []
    rules: list[str] = []
    baseline: str | None = None
    fail_on: FailOn = "error"
    offline: bool = False
    override: list[_Override] = []


@dataclass(frozen=True)
class Config:
    """A parsed config file, or the defaults if there is none. Its paths are relative to `root`, its folder."""

    root: Path = field(default_factory=Path.cwd)
    content: _File = field(default_factory=_File)
    path: Path | None = None

    @property
    def paths(self) -> list[str]:
        """The paths to check when none is given, relative to the working folder."""
        return [relative(self.root / path.replace("\\", "/")) for path in self.content.paths]

    @property
    def inputs(self) -> list[Path]:
        """Every `inputs` path in the file, including those of overrides."""
        return [self.root / settings.inputs for settings in (self.content, *self.content.override) if settings.inputs]

    @property
    def baseline(self) -> Path | None:
        """The path of the baseline file, if one is set."""
        return self.root / self.content.baseline if self.content.baseline else None

    @property
    def rule_folders(self) -> tuple[Path, ...]:
        """The folders of custom rules."""
        return tuple(self.root / folder for folder in self.content.rules)

    @property
    def ignored_rules(self) -> list[str]:
        """The rule pattern of every ignore in the file, including those of overrides."""
        return [ignore.rule for settings in (self.content, *self.content.override) for ignore in settings.ignore]

    def is_excluded(self, model: Path) -> bool:
        """Returns whether a model matches an `exclude` pattern."""
        return self._matches(model, self.content.exclude)

    def options_for(self, model: Path, flags: dict[str, Any]) -> Options:
        """Builds one model's options from the top-level settings, the matching overrides, then `flags`.

        Later values replace earlier ones, except that sizes, ranges, state, ignores and rule folders accumulate.
        """
        options = Options(offline=self.content.offline, rule_folders=self.rule_folders)
        overrides = [override for override in self.content.override if self._matches(model, override.paths)]
        for changes in [*map(self.changes, (self.content, *overrides)), flags]:
            combined = dict(changes)
            combined |= {key: {**getattr(options, key), **changes.get(key, {})} for key in SETTINGS}
            combined |= {key: (*getattr(options, key), *changes.get(key, ())) for key in ("ignores", "rule_folders")}
            options = replace(options, **combined)
        return options

    def changes(self, settings: _Settings) -> dict[str, Any]:
        """Validates one table of settings, and returns the `Options` fields that it sets."""
        parse_targets(settings.targets or [])
        image = settings.image_scale, settings.image_mean, settings.image_std, settings.image_order
        changes = {
            "targets": settings.targets and tuple(settings.targets),
            "probe": settings.probe,
            **parse_input_settings(msgspec.structs.asdict(settings)),
            "inputs": self.root / settings.inputs if settings.inputs else None,
            "image": parse_image(*image) if any(part is not None for part in image) else None,
            "outputs": settings.outputs and tuple(settings.outputs),
            "tolerance": settings.tolerance,
            "timeout": settings.timeout,
            "budget": settings.budget,
            "ignores": [Ignore(**msgspec.structs.asdict(ignore)) for ignore in settings.ignore],
        }
        return {key: value for key, value in changes.items() if value is not None}

    def _matches(self, model: Path, patterns: list[str]) -> bool:
        """Returns whether a model matches any of the patterns.

        As in .gitignore: a pattern with no slash matches a name at any depth, and a folder takes its contents.
        """
        if not patterns:
            return False
        place = PurePosixPath(Path(relative(model, self.root)).as_posix().lower())
        for written in patterns:
            pattern = written.lower().replace("\\", "/").rstrip("/")
            is_anchored = "/" in pattern
            pattern = pattern.removeprefix("./").removeprefix("/")
            names = map(str, (place, *place.parents)) if is_anchored else place.parts
            if any(fnmatchcase(name, p) for name in names for p in (pattern, pattern.replace("**/", ""))):
                return True
        return False


def find_config(*starts: Path) -> Config:
    """Finds the nearest config at or above each of `starts` in turn, without leaving its repository."""
    for start in starts:
        for folder in (start.resolve(), *start.resolve().parents):
            for path in (folder / name for name in FILE_NAMES):
                if os.path.isfile(path) and (path.name == FILE_NAMES[0] or _has_table(path)):  # noqa: PTH113
                    return read_config(path)
            if os.path.exists(folder / ".git"):  # noqa: PTH110
                break
    return Config()


def _has_table(pyproject: Path) -> bool:
    """Returns whether a pyproject.toml has our table. A broken file is an error only if it mentions us."""
    try:
        mentions_us = b"compatlint" in pyproject.read_bytes()
    except OSError:
        return False
    return mentions_us and _table(pyproject) is not None


def _table(path: Path) -> Any:
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path}: not UTF-8; save it again in that encoding") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path}: not valid TOML: {error}") from None
    except ValueError:
        raise UsageError(f"{path}: {NUMBER_TOO_LONG}") from None
    tools = document.get("tool")
    table = tools.get("compatlint") if isinstance(tools, dict) else None
    return table if table is not None or path.name == "pyproject.toml" else document


def read_config(path: Path) -> Config:
    """Reads and validates a config file. Raises UsageError, naming the file, if it is wrong."""
    table = _table(path)
    if not isinstance(table, dict):
        raise UsageError(f"{path}: has no [tool.compatlint] table")
    try:
        table = _normalise(table)
    except OverflowError as error:
        raise UsageError(f"{path}: {error}: {NUMBER_TOO_LONG}") from None
    check_format(path, table)
    if key := next((key for key in _FLAGS_ONLY if key in table), None):
        raise UsageError(f"{path}: a config file cannot name code to run; pass --{key.rstrip('s')} instead")
    if isinstance(ignores := table.get("ignore"), list) and any(isinstance(entry, str) for entry in ignores):
        raise UsageError(f"{path}: write each ignore as an [[ignore]] table, with a `rule` and a `reason`")
    try:
        config = Config(path.absolute().parent, msgspec.convert(table, _File), path)
        for settings in (config.content, *config.content.override):
            config.changes(settings)
    except msgspec.ValidationError as error:
        raise UsageError(f"{path}: {explain_mismatch(error, _File)[0]}") from None
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    return config


def _normalise(item: Any, key: str = "") -> Any:
    """Normalises stray spaces, capitals, and underscores for hyphens. Names of inputs and dims are not changed."""
    if isinstance(item, dict) and key in SETTINGS:
        return {name: _normalise(value, key) for name, value in item.items()}
    if isinstance(item, dict):
        pairs = ((name.strip().lower().replace("_", "-"), value) for name, value in item.items())
        return {name: _normalise(value, name) for name, value in pairs}
    if isinstance(item, int) and item.bit_length() > 64:  # more than TOML allows, and perhaps than Python will print
        raise OverflowError(key)
    if isinstance(item, list):
        return [_normalise(element, key) for element in item]
    if isinstance(item, str):
        return item.strip().lower() if key in ("probe", "fail-on", "rule", "target") else item.strip()
    return item
