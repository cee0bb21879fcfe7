"""Reads `compatlint.toml`, or the `[tool.compatlint]` table of `pyproject.toml`.

A config file arrives with a repository, so no key in it can name a program or a library to run.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from compatlint.discovery import canonical, is_model, relative
from compatlint.errors import NUMBER_TOO_LONG, UsageError
from compatlint.input_specs import SETTINGS, parse_input_settings
from compatlint.options import Artifact, FixOptions, Ignore, Invocation, Options, ProbeMode, parse_image
from compatlint.targets import parse_targets, paths_for_targets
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


class _Artifact(_Settings, kw_only=True):
    source: str
    path: str
    unsafe_fixes: bool = False


class _File(_Settings, kw_only=True):
    format: Literal[1] = 1
    paths: list[str] = []
    exclude: list[str] = []
    rules: list[str] = []
    baseline: str | None = None
    fail_on: FailOn = "error"
    offline: bool = False
    override: list[_Override] = []
    artifact: list[_Artifact] = []


@dataclass(frozen=True)
class ArtifactEntry:
    """An artifact with its targets and its other settings. An entry with `{target}` in its path makes several."""

    artifact: Artifact
    targets: tuple[str, ...]
    settings: _Settings


@dataclass(frozen=True)
class Config:
    """A parsed config file, or the defaults if there is none. Its paths are relative to `root`, its folder."""

    root: Path = field(default_factory=Path.cwd)
    content: _File = field(default_factory=_File)
    path: Path | None = None
    table: str = ""  # what the names of its tables start with: "tool.compatlint." in a pyproject.toml

    @property
    def tables(self) -> list[_Settings]:
        """Every table of settings: the top level, the overrides and the artifacts."""
        return [self.content, *self.content.override, *self.content.artifact]

    @cached_property
    def artifacts(self) -> list[ArtifactEntry]:
        """The artifacts that the file declares."""
        entries = []
        for table in self.content.artifact:
            source, template = (path.replace("\\", "/") for path in (table.source, table.path))
            targets = table.targets or self.options_for(self.root / source, {}).targets
            for own, path in paths_for_targets(template, source, targets).items():
                places = {"source": relative(self.root / source), "path": relative(self.root / path)}
                entries.append(ArtifactEntry(Artifact(**places, unsafe=table.unsafe_fixes), own, table))
        return entries

    def invocation(self, settings: Mapping[str, Any], flags: Sequence[str], fix: FixOptions | None) -> Invocation:
        """Describes a request under this config. A repository that has no config file would get one at its root."""
        repository = None if self.path else repository_of(self.root)
        file = repository / FILE_NAMES[0] if repository else self.path
        return Invocation(settings=settings, flags=tuple(flags), fix=fix, config_file=file, config_table=self.table)

    def artifacts_among(self, paths: Sequence[str]) -> list[ArtifactEntry]:
        """Returns the artifacts whose source or own file is one of the paths, or lies in a folder among them."""
        places = {*map(canonical, paths), *(Path(path).resolve() for path in paths)} if self.artifacts else set()

        def is_named(file: str) -> bool:
            return not places.isdisjoint((canonical(file), *canonical(file).parents))

        return [each for each in self.artifacts if is_named(each.artifact.source) or is_named(each.artifact.path)]

    def require_inside(self, file: Path, purpose: str) -> None:
        """Raises UsageError unless a file that the config names lies in the project, so that it may be written."""
        project = repository_of(self.root) or self.root.resolve()

        def is_inside(place: Path) -> bool:
            return place.is_relative_to(project) and ".git" not in map(str.lower, place.relative_to(project).parts)

        if not all(map(is_inside, (canonical(file), Path(os.path.realpath(file))))):
            raise UsageError(
                f"{self.path}: will not write {purpose} to {relative(file)}, which is outside the project; "
                f"only a path on the command line can lead there"
            )

    @property
    def paths(self) -> list[str]:
        """The paths to check when none is given, relative to the working folder."""
        return [relative(self.root / path.replace("\\", "/")) for path in self.content.paths]

    @property
    def inputs(self) -> list[Path]:
        """Every `inputs` path in the file, in any of its tables."""
        return [self.root / settings.inputs for settings in self.tables if settings.inputs]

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
        """The rule pattern of every ignore in the file, in any of its tables."""
        return [ignore.rule for settings in self.tables for ignore in settings.ignore]

    def is_excluded(self, model: Path) -> bool:
        """Returns whether a model matches an `exclude` pattern."""
        return self._matches(model, self.content.exclude)

    def options_for(self, model: Path, flags: Mapping[str, Any], artifact: ArtifactEntry | None = None) -> Options:
        """Builds one model's options from the top-level settings, the matching overrides, its artifact, then `flags`.

        Later values replace earlier ones, except that sizes, ranges, state, ignores and rule folders accumulate.
        """
        options = Options(offline=self.content.offline, rule_folders=self.rule_folders)
        overrides = [override for override in self.content.override if self._matches(model, override.paths)]
        own = [{**self.changes(artifact.settings), "targets": artifact.targets}] if artifact else []
        for changes in [*map(self.changes, (self.content, *overrides)), *own, flags]:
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


def repository_of(folder: Path) -> Path | None:
    """Returns the root of the git repository that a folder lies in, if there is one."""
    folders = folder.resolve(), *folder.resolve().parents
    return next((each for each in folders if os.path.exists(each / ".git")), None)  # noqa: PTH110


def _has_table(pyproject: Path) -> bool:
    """Returns whether a pyproject.toml has our table. A broken file is an error only if it mentions us."""
    try:
        mentions_us = b"compatlint" in pyproject.read_bytes()
    except OSError:
        return False
    return mentions_us and _table(pyproject)[0] is not None


def _table(path: Path) -> tuple[Any, str]:
    """Returns our table, and what the names of the tables in it start with."""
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
    return (table, "tool.compatlint.") if table is not None or path.name == "pyproject.toml" else (document, "")


def read_config(path: Path) -> Config:
    """Reads and validates a config file. Raises UsageError, naming the file, if it is wrong."""
    table, prefix = _table(path)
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
        config = Config(path.absolute().parent, msgspec.convert(table, _File), path, prefix)
        for settings in config.tables:
            config.changes(settings)
        _check_artifacts(config)
    except msgspec.ValidationError as error:
        raise UsageError(f"{path}: {explain_mismatch(error, _File)[0]}") from None
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    return config


def _check_artifacts(config: Config) -> None:
    if any("\0" in table.source + table.path for table in config.content.artifact):
        raise UsageError("the path or the source of an artifact holds a null character")
    taken = {canonical(each.artifact.source): "the source of an artifact" for each in config.artifacts}
    for entry in config.artifacts:
        path = entry.artifact.path
        if not entry.targets:
            raise UsageError(f"the artifact {path} needs `targets`")
        if not is_model(Path(path)):
            raise UsageError(f"the `path` of an artifact is a file that ends in .onnx, not {path}")
        if canonical(path) in taken:
            raise UsageError(f"the artifact {path} is also {taken[canonical(path)]}; give it a `path` of its own")
        taken[canonical(path)] = "another artifact"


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
