"""The Python API. Neither function prints, or reads a config file."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from typing_extensions import Unpack

from compatlint.errors import UsageError
from compatlint.options import DEFAULT_TIMEOUT, FixOptions, Options, ProbeMode, did_you_mean, parse_shape, parse_size
from compatlint.results import Result

if TYPE_CHECKING:
    from onnx import ModelProto

PathLike = str | os.PathLike[str]
IN_MEMORY = "<in memory>"


class Settings(TypedDict, total=False):
    """Each key means what the flag of the same name does."""

    probe: ProbeMode
    dims: Mapping[str, int | str]
    shapes: Mapping[str, str | Iterable[int | str]]
    inputs: PathLike | None
    python: PathLike | None
    rules: Iterable[PathLike]
    plugins: Iterable[PathLike]
    offline: bool
    timeout: float
    budget: float | None
    tolerance: float | None


def check(model: PathLike | ModelProto, targets: str | Iterable[str], **settings: Unpack[Settings]) -> list[Result]:
    """One result for each target. A model that cannot be read gives the verdict `unknown`, with `error` set.

    Raises UsageError for a wrong target, size or rule file.
    """
    return _run(model, targets, settings, None)


def fix(
    model: PathLike | ModelProto,
    targets: str | Iterable[str],
    *,
    output: PathLike | None = None,
    in_place: bool = False,
    unsafe: bool = False,
    **settings: Unpack[Settings],
) -> list[Result]:
    """Like `check`, and writes one repaired model for all the targets. Each result's `fixed` says how it went."""
    if output and in_place:
        raise UsageError("give `output` or `in_place`, not both")
    if not output and not isinstance(model, str | os.PathLike):
        raise UsageError("a model in memory has no file to write beside; give `output`")
    return _run(model, targets, settings, FixOptions(unsafe=unsafe, output=_path(output), in_place=in_place))


def _path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


def _paths(paths: Iterable[PathLike]) -> tuple[Path, ...]:
    return (Path(paths),) if isinstance(paths, str | os.PathLike) else tuple(map(Path, paths))


def _run(
    model: PathLike | ModelProto, targets: str | Iterable[str], settings: Settings, repair: FixOptions | None
) -> list[Result]:
    from compatlint.pipeline.batch import Job, run_jobs

    for key in settings.keys() - Settings.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {key!r}.{did_you_mean(key, Settings.__optional_keys__)}")
    if settings.get("probe", "auto") not in ("auto", "never", "always"):
        raise UsageError(f"probe is auto, never or always, not {settings['probe']!r}")
    options = Options(
        targets=(targets,) if isinstance(targets, str) else tuple(targets),
        probe=settings.get("probe", "auto"),
        dims={name: parse_size(size) for name, size in settings.get("dims", {}).items()},
        shapes={name: parse_shape(shape) for name, shape in settings.get("shapes", {}).items()},
        inputs=_path(settings.get("inputs")),
        python=_path(settings.get("python")),
        rule_folders=_paths(settings.get("rules", ())),
        plugins=_paths(settings.get("plugins", ())),
        offline=settings.get("offline", False),
        timeout=settings.get("timeout", DEFAULT_TIMEOUT),
        budget=settings.get("budget"),
        tolerance=settings.get("tolerance"),
    )
    if isinstance(model, str | os.PathLike):
        return run_jobs([Job(os.fspath(model), options, repair)], sized=options)
    with tempfile.TemporaryDirectory(prefix="compatlint-") as folder:
        results = run_jobs([Job(_saved(model, Path(folder, "model.onnx")), options, repair)], sized=options)
    for result in results:
        result.model = IN_MEMORY
        for finding in result.findings:
            finding.command = None
    return results


def _saved(model: ModelProto, path: Path) -> str:
    """Runtimes read files. Weights that the proto only refers to are looked for in the working folder."""
    from onnx import ModelProto

    from compatlint.model.weights import Weights
    from compatlint.model.write import write

    if not isinstance(model, ModelProto):
        raise TypeError(f"expected a path or an onnx.ModelProto, not {type(model).__name__}")
    return str(write(model, Weights(Path.cwd() / path.name), path)[0])
