"""The runtimes that `backends/*/backend.yaml` describe, and the `NAME[@VERSION][+VARIANT]` that picks one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from packaging.version import Version

from compatlint.errors import UsageError
from compatlint.naming import TargetName
from compatlint.options import did_you_mean
from compatlint.resources import BACKENDS

_FAMILIES = {"unity": ("barracuda", "sentis")}  # products that have had more than one runtime


class Release(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One known release of a runtime, and the packages that install it."""

    version: str
    install: tuple[str, ...] = ()
    python: str = ""  # the Pythons that have wheels for `install`
    needs_source: bool = False  # some of its packages have no wheel, only a source that fetches one
    without_dependencies: bool = False  # `install` lists all that it needs; the rest is telemetry, or PyTorch

    @property
    def number(self) -> Version:
        """The parsed version."""
        return Version(self.version)

    @property
    def series(self) -> str:
        """The major and minor version, such as `4.10`."""
        return series_of(self.number)


class Quirks(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The ways in which a runtime deliberately departs from ONNX. With none, it must match the reference."""

    pads_ranks: bool = False  # it adds or drops axes of size 1
    changes_types: bool = False  # outputs come back in a type of its own
    hides_quantised_values: bool = False  # inside a graph, it keeps 8-bit values in a form of its own
    first_axis_is_batch: bool = False  # so a subgraph must not declare the batch at another axis
    takes_plain_inputs_only: bool = False  # an input that is no float matrix or image behaves unlike an inner value
    runs_one_size: bool = False  # a model is converted for fixed sizes, so only the first ones are checked
    builds_for_size_range: bool = False  # one build covers all the sizes, so a guessed size could spoil it
    tolerance: float = 0  # the relative error that its arithmetic needs, if that is more than the usual


class Variant(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Another way to use the same runtime, such as on another device or in another precision."""

    name: str = ""  # its key in `variants`; empty for the default
    precision: Literal["fp32", "fp16"] = "fp32"
    simulated: bool = False  # the runtime runs as usual, and the precision is simulated beside it
    tolerance: float = 0  # the relative error that its arithmetic needs, if that is more than the runtime's
    compile_seconds: float = 0  # it compiles kernels as it runs, for up to this long, so a slow run is not a hang
    how_to_get: str = ""  # set where the packages that compatlint installs lack it


class Backend(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A runtime, as its `backend.yaml` describes it."""

    name: str
    title: str
    releases: tuple[Release, ...]  # oldest first
    probe: str | None = None
    evidence: Literal["executed", "built", "rules"] = "rules"
    module: str = ""
    licence: str | None = None  # terms that the user must choose to accept, so never installed unasked
    how_to_get: str = ""
    platforms: dict[str, str] = {}
    second_opinion: str | None = None
    successor: str | None = None
    inherits: str | None = None
    quirks: Quirks = Quirks()
    settings: tuple[str, ...] = ()  # the options that its probe is given
    variants: dict[str, Variant] = {}
    self_test: str | None = None  # a folder beside backend.yaml, for a runtime that cannot run the default self-test
    build_seconds: float = 0  # how long a build may take, if that is more than the timeout

    @property
    def probe_script(self) -> Path | None:
        """The path of the probe, or None for a runtime that has rules only."""
        return BACKENDS / self.name / self.probe if self.probe else None

    @property
    def series(self) -> list[Release]:
        """The newest release of each series."""
        return list({release.series: release for release in self.releases}.values())


@dataclass(frozen=True, eq=False)
class Target:
    """A runtime, version and variant to check against.

    `asked` is the version that the user named. `release` is the known release used for it, or None until one is chosen.
    """

    backend: Backend
    asked: Version | None = None
    release: Release | None = None
    notes: tuple[str, ...] = ()
    variant: Variant = Variant()  # noqa: RUF009 (it is frozen)

    @property
    def name(self) -> str:
        """The name as users write it, such as `opencv@4.10+opencl`."""
        return str(TargetName(self.backend.name, str(self.asked or ""), self.variant.name))

    @property
    def runs_as(self) -> Variant:
        """The variant that the runtime really runs: the default one if the target's variant is simulated."""
        return Variant() if self.variant.simulated else self.variant

    @property
    def version(self) -> Version:
        """The version whose rules apply."""
        return (self.release or self.backend.releases[-1]).number

    @property
    def identity(self) -> tuple[str, Version, str]:
        """What is equal for two names of one target, such as `opencv@4.6` and `opencv@ubuntu-24.04`."""
        return self.backend.name, self.version, self.variant.name

    def later_versions(self) -> list[Target]:
        """Returns each later series of the runtime, oldest first, and then the newest of its successor."""
        later = [
            replace(self, asked=Version(release.series), release=release, notes=())
            for release in self.backend.series
            if release.number > self.version
        ]
        if self.backend.successor:
            successor = find_backend(self.backend.successor)
            later.append(Target(successor, Version(successor.releases[-1].series), successor.releases[-1]))
        return later

    def accepts(self, found: Version) -> bool:
        """Returns whether an installed version matches the requested one."""
        return self.asked is None or found.release[: len(self.asked.release)] == self.asked.release


def series_of(version: Version) -> str:
    """Returns a version's series: `4.10` for 4.10.0. A version that is a date is a series of its own."""
    return ".".join(map(str, version.release[:2]))


@cache
def backends() -> dict[str, Backend]:
    """Loads every `backend.yaml`, keyed and sorted by name."""
    described = (msgspec.yaml.decode(file.read_bytes(), type=Backend) for file in BACKENDS.glob("*/backend.yaml"))
    return {backend.name: backend for backend in sorted(described, key=lambda backend: backend.name)}


def find_backend(name: str) -> Backend:
    """Returns the runtime with this name, or raises UsageError."""
    known = backends()
    if family := _FAMILIES.get(name.lower()):
        raise UsageError(
            f"{name!r} has {len(family)} targets: choose {' or '.join(family)}, whichever your project uses"
        )
    if name.lower() not in known:
        raise UsageError(f"unknown target {name!r}; the targets are {', '.join(known)}.{did_you_mean(name, known)}")
    return known[name.lower()]


def parse_targets(texts: tuple[str, ...] | list[str]) -> list[Target]:
    """Parses target names, expanding `@all` and platform names, and removing duplicates."""
    targets = [target for text in texts for target in _parse(text.strip())]
    return list({target.name: target for target in targets}.values())


def spellings_of(texts: Sequence[str]) -> dict[str, Target]:
    """Maps each target to the way in which the user wrote it. Only `@all` is spelled out."""
    spelled: dict[str, tuple[str, Target]] = {}
    for text in texts:
        name = TargetName.split(text.lower())
        for target in _parse(text.strip()):
            spelled.setdefault(target.name, (target.name if name.version == "all" else str(name), target))
    return dict(spelled.values())


def paths_for_targets(template: str, model: str, texts: Sequence[str]) -> dict[tuple[str, ...], str]:
    """Fills in `{stem}` and `{target}`. With `{target}` each target gets a path, and otherwise they share one."""

    def filled(target: str) -> str:
        parts = {"{stem}": Path(model).stem, "{target}": target}
        return re.sub(r"\{(stem|target)\}", lambda match: parts[match[0]], template)

    if "{target}" in template and texts:
        return {(name,): filled(name) for name in spellings_of(texts)}
    return {tuple(texts): filled("")}


def _parse(text: str) -> list[Target]:
    name = TargetName.split(text)
    backend = find_backend(name.runtime)
    variant = _variant(backend, name.variant.lower(), text) if "+" in text else Variant()
    return [replace(target, variant=variant) for target in _versions(backend, name.version.lower(), text)]


def _variant(backend: Backend, name: str, text: str) -> Variant:
    if name in backend.variants:
        return msgspec.structs.replace(backend.variants[name], name=name)
    if "@" in name:
        raise UsageError(f"the variant comes last in {text!r}: write NAME@VERSION+VARIANT")
    choices = f"choose from {', '.join(backend.variants)}" if backend.variants else f"{backend.title} has none"
    raise UsageError(f"unknown variant in {text!r}; {choices}.{did_you_mean(name, backend.variants)}")


def _versions(backend: Backend, version: str, text: str) -> list[Target]:
    if "@" not in text:
        return [Target(backend)]
    if version == "all":
        return [Target(backend, Version(release.series), release) for release in backend.series]
    if version in backend.platforms:
        return [at_version(backend, Version(backend.platforms[version]))]
    if not re.fullmatch(r"[0-9]{8}|[0-9]{1,4}(\.[0-9]{1,4}){0,3}", version):
        choices = [*(release.series for release in backend.series), "all", *backend.platforms]
        raise UsageError(
            f"unknown version in {text!r}; choose from {', '.join(choices)}.{did_you_mean(version, choices)}"
        )
    asked = Version(".".join(version.split(".")[:3]))
    if (
        len(asked.release) == 1 < len(backend.releases[0].number.release)
    ):  # a major version alone means its newest series
        series = [release.series for release in backend.series if release.number.major == asked.major]
        asked = Version(series[-1] if series else f"{asked}.0")
    if asked.release[:2] < backend.releases[0].number.release[:2]:
        raise UsageError(f"{text}: the oldest {backend.title} that compatlint knows is {backend.releases[0].series}")
    return [at_version(backend, asked)]


def at_version(backend: Backend, asked: Version, *notes: str) -> Target:
    """Returns the target for a version, with a note if it has to use another release's rules."""
    same_series = [release for release in backend.releases if release.series == series_of(asked)]
    if not same_series:
        release = ([r for r in backend.releases if r.number < asked] or [backend.releases[0]])[-1]
        note = f"compatlint has no rules for {backend.title} {series_of(asked)}; those of {release.series} stand in."
        return Target(backend, asked, release, (*notes, note))
    if len(asked.release) <= 2:
        return Target(backend, asked, same_series[-1], notes)
    return Target(backend, asked, min(same_series, key=lambda r: abs(r.number.micro - asked.micro)), notes)
