"""Writes the commands and the config entries that a report suggests."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from compatlint import quoting
from compatlint.discovery import relative, repair_beside
from compatlint.input_specs import ShapeSpec, parse_shape, with_globs
from compatlint.options import Artifact, FixOptions, Invocation, Options
from compatlint.repair.advice.reasons import UNSAFE_FLAG
from compatlint.settings import as_config, as_flags, as_toml
from compatlint.targets import spellings_of

_SHAPE_FLAG = "--shape="
_OF_ONE_RUNTIME = ("pythons", "host")


@dataclass(frozen=True, kw_only=True)
class Additions:
    """What a suggested repair needs beyond the user's own settings. `targets`, if given, replace the user's."""

    shapes: Mapping[str, ShapeSpec] = field(default_factory=dict)
    outputs: tuple[str, ...] = ()
    unsafe: bool = False
    targets: tuple[str, ...] = ()

    @classmethod
    def of_flags(cls, flags: Iterable[str], inputs: Sequence[str]) -> Additions:
        """Reads flags such as those of `Unfixed.flags`. `inputs` are the names of all the model's inputs."""
        flags = list(dict.fromkeys(flags))
        pairs = (flag.removeprefix(_SHAPE_FLAG).rpartition(":") for flag in flags if flag.startswith(_SHAPE_FLAG))
        shapes = {name: parse_shape(shape) for name, _, shape in pairs}
        return cls(shapes=with_globs(shapes, inputs), unsafe=UNSAFE_FLAG in flags)

    def added_to(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """Returns fields of `Options` with these additions."""
        replaced = {key: value for key in ("outputs", "targets") if (value := getattr(self, key))}
        earlier = {name: shape for name, shape in settings.get("shapes", {}).items() if name not in self.shapes}
        return {**settings, **replaced, "shapes": {**earlier, **self.shapes}}


@dataclass(frozen=True)
class Commands:
    """Repeats the user's command for one model. It leaves out what the config says, since that is read again.

    `output` is where plain `--fix` writes, if that is not beside the model under the usual name.
    """

    model: str
    options: Options
    invocation: Invocation = field(default_factory=Invocation)
    artifact: Artifact | None = None
    output: Path | None = None

    @property
    def config_name(self) -> str:
        """The config file, as a report names it."""
        return relative(self._config_file)

    @property
    def _config_file(self) -> Path:
        return self.invocation.config_file or Path("compatlint.toml")

    def check(self, target: str) -> str | None:
        """Returns the command that checks the model on another target."""
        kept = {key: value for key, value in self.invocation.settings.items() if key not in _OF_ONE_RUNTIME}
        return self._command({**kept, "targets": (target,)})

    def fix(self, additions: Additions, output: Path | None = None) -> str | None:
        """Returns the command that repairs the model. An artifact takes its additions from the config instead."""
        if self.artifact:
            return self._command(self.invocation.settings, "--fix")
        asked = self.invocation.fix or FixOptions()
        flags = [UNSAFE_FLAG] if asked.unsafe or additions.unsafe else []
        if output or asked.output:
            flags.append(f"--output={output or asked.output}")
        elif asked.in_place:
            flags.append("--in-place")
        return self._command(additions.added_to(self.invocation.settings), "--fix", *flags)

    def artifact_keys(self, additions: Additions, path: Path | None = None) -> str | None:
        """Returns the keys to set in the model's artifact. None if it is no artifact, or needs none."""
        keys = {"path": self._in_config(path)} if path else {}
        keys |= _config_keys(additions.added_to({}), unsafe=additions.unsafe)
        return as_toml(keys) if self.artifact and keys else None

    def new_artifact(self, additions: Additions, path: Path | None = None) -> str:
        """Returns the config entry under which the file that `fix(additions)` writes is an up-to-date artifact."""
        settings = additions.added_to({**self.invocation.settings, "targets": (*spellings_of(self.options.targets),)})
        unsafe = additions.unsafe or bool(self.invocation.fix and self.invocation.fix.unsafe)
        path = path or self.output or repair_beside(Path(self.model))
        keys = {"source": self._in_config(Path(self.model)), "path": self._in_config(path)}
        return f"[[{self.invocation.config_table}artifact]]\n{as_toml(keys | _config_keys(settings, unsafe=unsafe))}"

    def _in_config(self, path: Path) -> str:
        return Path(relative(path, self._config_file.absolute().parent)).as_posix()

    def _command(self, settings: Mapping[str, Any], *flags: str) -> str | None:
        if self.invocation.is_in_memory:
            return None
        model = self.artifact.source if self.artifact else self.model
        words = [f"./{model}" if model.startswith("-") else model, *as_flags(settings), *self.invocation.flags]
        return quoting.join(["compatlint", *words, *flags])


def _config_keys(settings: Mapping[str, Any], *, unsafe: bool) -> dict[str, Any]:
    return as_config(settings) | {"unsafe-fixes": True} if unsafe else as_config(settings)
