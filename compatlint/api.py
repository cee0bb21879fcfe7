"""The Python API. No function prints, or reads a config file unless it is given one."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypedDict

from typing_extensions import Unpack

from compatlint.errors import UsageError
from compatlint.input_specs import parse_input_settings
from compatlint.options import (
    FixOptions,
    Ignore,
    ProbeMode,
    did_you_mean,
    parse_image,
)
from compatlint.results import Result

if TYPE_CHECKING:
    import onnx_ir
    from numpy.typing import ArrayLike
    from onnx import ModelProto

    from compatlint.config import Config

    class _Program(Protocol):
        """What is used of PyTorch's `ONNXProgram`."""

        @property
        def model(self) -> onnx_ir.Model: ...


PathLike = str | os.PathLike[str]
ModelLike: TypeAlias = "PathLike | bytes | ModelProto | onnx_ir.Model | _Program"
Targets = str | Iterable[str] | None
IN_MEMORY = "<in memory>"


class Settings(TypedDict, total=False):
    """The keyword arguments of `check`, `fix` and `assert_compatible`.

    Each means what the flag of the same name does. `ignore` takes rule ids, or entries as in a config file.
    `config` is a config file, or a folder at or above which to look for one.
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
    config: PathLike | None
    baseline: PathLike | None
    base: PathLike | None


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


def check(model: ModelLike, targets: Targets = (), **settings: Unpack[Settings]) -> list[Result]:
    """Checks a model on each target, and returns one result for each.

    A model that cannot be read gives the verdict `unknown`, with `error` set. Raises UsageError for a wrong target,
    size or rule file.
    """
    return _run(model, targets, settings, None)


def assert_compatible(model: ModelLike, targets: Targets = (), **settings: Unpack[Settings]) -> None:
    """Checks a model, and raises AssertionError, with the report as its text, unless every result is `ok`."""
    __tracebackhide__ = True  # pytest then shows the caller's line
    results = check(model, targets, **settings)
    if not all(result.ok for result in results):
        raise AssertionError(str(results))


def fix(
    model: ModelLike,
    targets: Targets = (),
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
    is_a_file = isinstance(model, str | os.PathLike)
    if sum(map(bool, (output, in_place, in_memory))) > 1:
        raise UsageError("give only one of `output`, `in_place` and `in_memory`")
    if in_place and not is_a_file:
        raise UsageError("a model in memory has no file to replace")
    if output or (is_a_file and not in_memory):
        return _run(model, targets, settings, FixOptions(unsafe=unsafe, output=_path(output), in_place=in_place))
    import onnx

    with tempfile.TemporaryDirectory(prefix="compatlint-") as folder:
        file = Path(folder, "repaired.onnx")
        results = _run(model, targets, settings, FixOptions(unsafe=unsafe, output=file))
        repaired = onnx.load(file) if file.exists() else None
    for result in results:
        if result.fixed and repaired:
            result.fixed.path, result.fixed.model = IN_MEMORY, repaired
        # These would name the temporary file.
        result.next = [replace(step, command=None) for step in result.next if step.kind != "artifact"]
    return results


def _changes(targets: Targets, settings: Settings) -> dict[str, Any]:
    """Returns the fields of `Options` that the arguments set. The config, if there is one, supplies the others."""
    for key in settings.keys() - Settings.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {key!r}.{did_you_mean(key, Settings.__optional_keys__)}")
    if settings.get("probe", "auto") not in ("auto", "never", "always"):
        raise UsageError(f"probe is auto, never or always, not {settings['probe']!r}")
    given: dict[str, Any] = {key: value for key, value in settings.items() if value is not None}
    changes: dict[str, Any] = {
        key: given[key] for key in ("probe", "host", "offline", "timeout", "budget", "tolerance") if key in given
    }
    changes |= parse_input_settings(given)
    for key, name in (("python", "pythons"), ("rules", "rule_folders"), ("plugins", "plugins")):
        changes[name] = tuple(map(Path, _as_tuple(given.get(key) or ())))
    changes["ignores"] = tuple(map(_ignore, _as_tuple(given.get("ignore", ()))))
    if names := _as_tuple(targets or ()):
        changes["targets"] = names
    if "outputs" in given:
        changes["outputs"] = _as_tuple(given["outputs"])
    if image := {key: given[f"image_{key}"] for key in ("scale", "mean", "std", "order") if f"image_{key}" in given}:
        changes["image"] = parse_image(**image)
    if isinstance(inputs := given.get("inputs"), str | os.PathLike):
        changes["inputs"] = Path(inputs)
    elif inputs is not None:
        changes["arrays"] = _samples(inputs)
    return changes


def _config(place: PathLike | None) -> Config:
    from compatlint.config import Config, find_config, read_config

    if place is None:
        return Config()
    config = find_config(Path(place)) if Path(place).is_dir() else read_config(Path(place))
    if not config.path:
        raise UsageError(f"there is no config file in or above {os.fspath(place)}")
    return config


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


def _run(model: ModelLike, targets: Targets, settings: Settings, repair: FixOptions | None) -> list[Result]:
    from compatlint.planning import Selection
    from compatlint.run import Run

    changes, config = _changes(targets, settings), _config(settings.get("config"))
    baseline = _path(settings.get("baseline"))
    flags = [f"{flag}={path}" for flag, path in (("--config", config.path), ("--baseline", baseline)) if path]
    is_a_file = isinstance(model, str | os.PathLike)
    with tempfile.TemporaryDirectory(prefix="compatlint-") as folder:
        path = os.fspath(model) if isinstance(model, str | os.PathLike) else _saved(model, Path(folder, "model.onnx"))
        invocation = replace(config.invocation(changes, flags, repair), is_in_memory=not is_a_file)
        results = Run(
            config=config,
            invocation=invocation,
            selection=Selection([path], config.artifacts_among([path]) if not Path(path).is_dir() else []),
            fail_on=config.content.fail_on,
            base=_path(settings.get("base")),
            baseline=baseline or config.baseline,
        ).results()
    return _PrintableResults(_PrintableResult(**_field_values(r if is_a_file else _unnamed(r))) for r in results)


def _unnamed(result: Result) -> Result:
    """Replaces the name of the temporary file that stood for a model in memory."""
    error = result.error and result.error.replace(result.model, IN_MEMORY)
    changes = result.changes and replace(result.changes, model=IN_MEMORY)
    return replace(result, model=IN_MEMORY, error=error, changes=changes)


def _field_values(result: Result) -> dict[str, Any]:
    return {field.name: getattr(result, field.name) for field in fields(Result)}


def _saved(model: object, path: Path) -> str:
    """Writes an in-memory model to a file for the runtimes. External weights are found in the working folder."""
    from google.protobuf.message import DecodeError
    from onnx import ModelProto

    from compatlint.model.io.weights import Weights
    from compatlint.model.io.write import write

    folder = Path.cwd()
    if isinstance(model, bytes | bytearray | memoryview):
        try:
            model = ModelProto.FromString(bytes(model))
        except DecodeError:  # the check then says what is wrong with it
            path.write_bytes(model)  # type: ignore[arg-type]
            return str(path)
    elif not isinstance(model, ModelProto):
        model, folder = _from_an_exporter(model)
    return str(write(model, Weights(folder / path.name), path)[0])


def _from_an_exporter(model: object) -> tuple[ModelProto, Path]:
    """Serialises an `onnx_ir.Model`, or an `ONNXProgram`, which holds one. Also returns the folder of its weights."""
    import onnx_ir

    graph_model = getattr(model, "model", model)  # so that PyTorch need not be imported
    if not isinstance(graph_model, onnx_ir.Model):
        kinds = "a path, bytes, an onnx.ModelProto, an onnx_ir.Model or an ONNXProgram"
        raise TypeError(f"expected {kinds}, not {type(model).__name__}")
    weights = (value.const_value for value in graph_model.graph.initializers.values())
    folder = next((each.base_dir for each in weights if isinstance(each, onnx_ir.ExternalTensor)), "")
    return onnx_ir.to_proto(graph_model), Path(folder).absolute()
