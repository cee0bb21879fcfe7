"""The Python API. Neither function prints, or reads a config file."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from typing_extensions import Unpack

from compatlint.errors import UsageError
from compatlint.input_specs import parse_input_settings
from compatlint.options import (
    DEFAULT_TIMEOUT,
    FixOptions,
    Ignore,
    Options,
    ProbeMode,
    did_you_mean,
    parse_image,
)
from compatlint.results import Result

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from onnx import ModelProto

PathLike = str | os.PathLike[str]
IN_MEMORY = "<in memory>"


class Settings(TypedDict, total=False):
    """The keyword arguments of `check` and `fix`.

    Each means what the flag of the same name does. `ignore` takes rule ids, or entries as in a config file.
    """

    probe: ProbeMode
    dims: Mapping[str, int | str]
    shapes: Mapping[str, str | Iterable[int | str]]
    ranges: Mapping[str, str | float | Sequence[float]]
    state: Mapping[str, str]
    inputs: PathLike | ArrayLike | Mapping[str, ArrayLike] | Sequence[Mapping[str, ArrayLike]] | None
    image_scale: float
    image_mean: float | Sequence[float]
    image_std: float | Sequence[float]
    image_order: str
    outputs: str | Iterable[str]
    ignore: str | Iterable[str | Mapping[str, str]]
    python: PathLike | Iterable[PathLike] | None
    host: str | None
    rules: Iterable[PathLike]
    plugins: Iterable[PathLike]
    offline: bool
    timeout: float
    budget: float | None
    tolerance: float | None


class _PrintableResult(Result):
    def __str__(self) -> str:
        return str(_PrintableResults([self]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and _field_values(self) == _field_values(other)


class _PrintableResults(list[Result]):
    def __str__(self) -> str:
        from click import unstyle

        from compatlint.report import text

        return unstyle(text.render(self, verbose=False)).rstrip("\n")


def check(model: PathLike | ModelProto, targets: str | Iterable[str], **settings: Unpack[Settings]) -> list[Result]:
    """Checks a model on each target, and returns one result for each.

    A model that cannot be read gives the verdict `unknown`, with `error` set. Raises UsageError for a wrong target,
    size or rule file.
    """
    return _run(model, _options(targets, settings), None)


def fix(
    model: PathLike | ModelProto,
    targets: str | Iterable[str],
    *,
    output: PathLike | None = None,
    in_place: bool = False,
    in_memory: bool = False,
    unsafe: bool = False,
    **settings: Unpack[Settings],
) -> list[Result]:
    """Checks a model and repairs it for all the targets at once. Each result's `fixed` describes the outcome.

    With `in_memory`, or for a model in memory with no `output`, nothing is written and `fixed.model` holds the repair.
    """
    options, is_a_file = _options(targets, settings), isinstance(model, str | os.PathLike)
    if sum(map(bool, (output, in_place, in_memory))) > 1:
        raise UsageError("give only one of `output`, `in_place` and `in_memory`")
    if in_place and not is_a_file:
        raise UsageError("a model in memory has no file to replace")
    if output or (is_a_file and not in_memory):
        return _run(model, options, FixOptions(unsafe=unsafe, output=_path(output), in_place=in_place))
    import onnx

    with tempfile.TemporaryDirectory(prefix="compatlint-") as folder:
        file = Path(folder, "repaired.onnx")
        results = _run(model, options, FixOptions(unsafe=unsafe, output=file))
        repaired = onnx.load(file) if file.exists() else None
    for result in results:
        if result.fixed and repaired:
            result.fixed.path, result.fixed.model = IN_MEMORY, repaired
    return results


def _options(targets: str | Iterable[str], settings: Settings) -> Options:
    for key in settings.keys() - Settings.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {key!r}.{did_you_mean(key, Settings.__optional_keys__)}")
    if settings.get("probe", "auto") not in ("auto", "never", "always"):
        raise UsageError(f"probe is auto, never or always, not {settings['probe']!r}")
    inputs = settings.get("inputs")
    is_a_path = isinstance(inputs, str | os.PathLike)
    return Options(
        targets=_as_tuple(targets),
        probe=settings.get("probe", "auto"),
        **parse_input_settings(settings),
        inputs=Path(inputs) if is_a_path else None,  # type: ignore[arg-type]
        arrays=() if is_a_path or inputs is None else _samples(inputs),
        image=parse_image(
            settings.get("image_scale"),
            settings.get("image_mean"),
            settings.get("image_std"),
            settings.get("image_order"),
        ),
        outputs=_as_tuple(settings.get("outputs", ())),
        ignores=tuple(map(_ignore, _as_tuple(settings.get("ignore", ())))),
        pythons=tuple(map(Path, _as_tuple(settings.get("python") or ()))),
        host=settings.get("host"),
        rule_folders=tuple(map(Path, _as_tuple(settings.get("rules", ())))),
        plugins=tuple(map(Path, _as_tuple(settings.get("plugins", ())))),
        offline=settings.get("offline", False),
        timeout=settings.get("timeout", DEFAULT_TIMEOUT),
        budget=settings.get("budget"),
        tolerance=settings.get("tolerance"),
    )


def _path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


def _as_tuple(given: Any) -> tuple[Any, ...]:
    return (given,) if isinstance(given, str | os.PathLike | Mapping) else tuple(given)


def _samples(inputs: Any) -> tuple[Mapping[str, object], ...]:
    """Converts `inputs` to a tuple of samples. A bare array gets an empty name, meaning the only input."""
    if isinstance(inputs, list | tuple) and all(isinstance(each, Mapping) for each in inputs):
        return tuple(inputs)
    return (inputs if isinstance(inputs, Mapping) else {"": inputs},)


def _ignore(entry: str | Mapping[str, str]) -> Ignore:
    try:
        return Ignore(**{"reason": "by the caller", **({"rule": entry} if isinstance(entry, str) else entry)})
    except TypeError:
        raise UsageError(
            f"an ignore is a rule id, or has a rule and may have a node, target and reason: {entry!r}"
        ) from None


def _run(model: PathLike | ModelProto, options: Options, repair: FixOptions | None) -> list[Result]:
    from compatlint.pipeline.batch import Job, check_ignored_rules, guard_for, run_jobs

    def results_for(path: str) -> list[Result]:
        jobs = [Job(path, options, repair)]
        return run_jobs(jobs, guard_for(jobs), sized=options)

    check_ignored_rules([ignore.rule for ignore in options.ignores], options.rule_folders)
    if isinstance(model, str | os.PathLike):
        results = results_for(os.fspath(model))
    else:
        with tempfile.TemporaryDirectory(prefix="compatlint-") as folder:
            results = [
                replace(result, model=IN_MEMORY, findings=[replace(f, command=None) for f in result.findings])
                for result in results_for(_saved(model, Path(folder, "model.onnx")))
            ]
    return _PrintableResults(_PrintableResult(**_field_values(result)) for result in results)


def _field_values(result: Result) -> dict[str, Any]:
    return {field.name: getattr(result, field.name) for field in fields(Result)}


def _saved(model: ModelProto, path: Path) -> str:
    """Writes an in-memory model to a file for the runtimes. External weights are found in the working folder."""
    from onnx import ModelProto

    from compatlint.model.io.weights import Weights
    from compatlint.model.io.write import write

    if not isinstance(model, ModelProto):
        raise TypeError(f"expected a path or an onnx.ModelProto, not {type(model).__name__}")
    return str(write(model, Weights(Path.cwd() / path.name), path)[0])
