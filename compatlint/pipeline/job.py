"""One unit of a run."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from compatlint.options import Artifact, FixOptions, Invocation, Options


@dataclass(frozen=True)
class Job:
    """One model to check, and with `fix` to repair. For an artifact, `path` is its source."""

    path: str
    options: Options
    fix: FixOptions | None = None
    invocation: Invocation = field(default_factory=Invocation)
    artifact: Artifact | None = None
    output: Path | None = None  # where plain `--fix` writes, if the usual name is taken
    bases: Mapping[str, Path] = field(default_factory=dict)  # the earlier version of `path`, and of an artifact
    notes: tuple[str, ...] = ()
