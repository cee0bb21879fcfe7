"""The inputs of each trial and the values that the model should compute from them, kept as files."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import onnx

from compatlint.errors import UsageError
from compatlint.model.constness import random_values
from compatlint.model.graph import Value
from compatlint.model.load import Model
from compatlint.model.shapes import Shapes
from compatlint.model.sizes import SizePlan, describe, element_count
from compatlint.model.write import write
from compatlint.options import Options
from compatlint.probe import inputs
from compatlint.probe.compare import tolerance_for
from compatlint.runtimes.worker import Failure, Reply, Worker

_MAX_INPUT_ELEMENTS = 2**28
_PREFETCH_ELEMENTS = 2**28
_OLD_ENOUGH_IR = 10
_NUDGE = 1e-6
_NOISE_MARGIN = 4


@dataclass(eq=False)
class Trial:
    shapes: Shapes
    feeds: dict[str, str]
    files: dict[Value, str | None] = field(default_factory=dict)


class Reference:
    """`problem` says why there are no expected values, and `bad_inputs` whether the inputs are to blame."""

    def __init__(
        self, trials: SizePlan, real: dict[str, np.ndarray], options: Options, worker: Worker, scratch: Path
    ) -> None:
        self.model, self.plan, self.scratch = trials.model, trials, scratch
        self.tolerance = options.tolerance or tolerance_for(trials.first)
        self.problem: str | None = None
        self.bad_inputs = False
        self.notes: list[str] = []
        self._real, self._timeout, self._worker = real, options.timeout, worker
        self._names = itertools.count()
        self._use_evaluator = False
        self._has_run = False
        self.trials = self._with_inputs("signed")

    def new_path(self, suffix: str = "") -> Path:
        return self.scratch / f"{next(self._names)}{suffix}"

    def save(self, array: np.ndarray) -> str:
        path = self.new_path(".npy")
        np.save(path, array, allow_pickle=False)
        return str(path)

    def _with_inputs(self, style: inputs.Style) -> list[Trial]:
        trials = []
        for shapes in self.plan.tried:
            if element_count(shapes) > _MAX_INPUT_ELEMENTS:
                self.problem, self.bad_inputs = f"inputs of {describe(shapes.sizes)} are too large to make", True
                return []
            trial = Trial(shapes, {})
            for value in self.model.graph.inputs:
                array = self._given(value) if value.name in self._real else inputs.generate(value, shapes, style)
                if array is None:
                    self.problem = f"compatlint cannot make an input of type {value.declared}"
                    return []
                trial.files[value] = trial.feeds[value.name] = self.save(array)
            trials.append(trial)
        if not trials:
            self.problem, self.bad_inputs = "no input sizes that compatlint tried fit the model", True
        return trials

    def _given(self, value: Value) -> np.ndarray | None:
        array, dtype = self._real[value.name], inputs.numpy_dtype(value.declared)
        if dtype is not None and (dtype.kind == "U") != (array.dtype.kind in "US"):
            raise UsageError(f"--inputs gives {value.name!r} as {array.dtype}, and the model takes {value.declared}")
        return None if dtype is None else array.astype(dtype)

    def run(self) -> None:
        """Computes the model's outputs, once however many targets ask."""
        if self._has_run or not self.trials:
            return
        self._has_run = True
        outputs = self.model.graph.outputs
        path = self.model.path.absolute()
        reply = self._ask(path, outputs, self.trials)
        # A copy gets around a newer IR version, weights behind symlinks, and open dims that are written as 0.
        if reply.failure and _copy_may_help(reply.failure):
            complaint = reply.failure
            path = self._copy(outputs)
            reply = self._ask(path, outputs, self.trials)
            if reply.failure and reply.failure.effect == "load":
                self._use_evaluator = True
                reply = self._ask(path, outputs, self.trials)
                if reply.failure:
                    self.problem = f"ONNX Runtime cannot load the model ({_brief(complaint)})"
                    return
                self.notes.append("ONNX Runtime cannot load this model, so onnx's evaluator is the reference.")
        reply = self._best_inputs(path, reply)
        if reply.failure and not reply.failure.trial:
            self.problem = f"ONNX Runtime fails at {describe(self.trials[0].shapes.sizes)} ({_brief(reply.failure)})"
            self.bad_inputs = reply.failure.effect == "run"
            return
        if reply.failure:
            dropped = self.trials.pop()
            self.notes.append(f"ONNX Runtime fails at {describe(dropped.shapes.sizes)}, so that size was left out.")
        if by_chance := [repr(value.name) for value in outputs if value in self.random]:
            self.notes.append(f"Compared by shape only, because of a random operator: {', '.join(by_chance)}.")
        self._keep(outputs, reply)

    def _best_inputs(self, path: Path, reply: Reply) -> Reply:
        """Tries gentler inputs while the model fails or gives mostly NaN."""
        if all(value.name in self._real for value in self.model.graph.inputs):
            return reply
        for style in inputs.STYLES[1:]:
            if (reply.failure and reply.failure.effect != "run") or _quality(reply) == (len(self.trials), True):
                break
            trials = self._with_inputs(style)
            other = self._ask(path, self.model.graph.outputs, trials)
            if _quality(other) > _quality(reply):
                self.trials, reply = trials, other
        return reply

    def fetch(self, values: Iterable[Value]) -> None:
        """Makes sure that each trial has an entry for each value; None where there can be no file."""
        missing = [value for value in values if any(value not in trial.files for trial in self.trials)]
        if not missing:
            return
        if not self.problem:
            missing = list(dict.fromkeys(missing + self._worth_prefetching()))
            reply = self._ask(self._copy(missing), missing, self.trials)
            if not reply.failure:
                self._keep(missing, reply)
                return
        for trial, value in itertools.product(self.trials, missing):
            trial.files.setdefault(value, None)

    def stand_in(self, value: Value, trial: Trial) -> str | None:
        """The value's file, or made-up contents of the right type when the reference has none."""
        if trial.files.get(value) is None and self.problem:
            array = trial.shapes.value(value)
            array = inputs.generate(value, trial.shapes) if array is None else array
            return None if array is None or array.dtype.isbuiltin == 2 else self.save(array)
        return trial.files.get(value)

    def _worth_prefetching(self) -> list[Value]:
        """Every intermediate value, if they fit: one run of the reference then serves a whole search."""
        largest = self.trials[-1]
        values = [v for node in self.model.graph.nodes if node.op != "Constant" for v in node.writes]
        values = [v for v in values if v not in largest.files and self._can_fetch(v)]
        total = sum(math.prod(largest.shapes.type(value).sizes or ()) for value in values)
        return values if total < _PREFETCH_ELEMENTS else []

    def _can_fetch(self, value: Value) -> bool:
        known = self.plan.first.type(value)
        return not known.known or inputs.numpy_dtype(known) is not None

    @cached_property
    def random(self) -> set[Value]:
        return random_values(self.model.graph.nodes)

    def quantum(self, value: Value) -> float:
        """The step between the levels of a dequantised value. Rounding alone can move it by one."""
        source = value.producer
        scale = self.plan.first.value(source.input(1)) if source and source.op == "DequantizeLinear" else None
        return 0 if scale is None else 1.01 * float(np.abs(scale).max(initial=0))

    @cached_property
    def noise(self) -> dict[Value, float]:
        """How far each output moves when the inputs change in their last digits: no runtime can do better."""
        nudged = []
        for trial in self.trials:
            arrays = {name: np.load(file) for name, file in trial.feeds.items()}
            nudged.append(Trial(trial.shapes, {name: self.save(_nudge(array)) for name, array in arrays.items()}))
        outputs = self.model.graph.outputs
        reply = self.outputs_of(self.model, [trial.feeds for trial in nudged])
        noise = {value: self.quantum(value) for value in outputs}
        for trial, runs in zip(self.trials, reply.outputs, strict=False):
            for value, file in zip(outputs, runs[0], strict=True):
                if file and (original := trial.files.get(value)):
                    a, b = np.load(original), np.load(file)
                    if a.dtype.kind == "f" and a.shape == b.shape:
                        with np.errstate(all="ignore"):
                            moved = np.nan_to_num(np.abs(a - b), posinf=0).max(initial=0)
                        noise[value] = max(noise[value], _NOISE_MARGIN * float(moved))
        return noise

    def outputs_of(self, other: Model, feeds: list[dict[str, str]]) -> Reply:
        """Runs another model with the same outputs, in the way that worked for this one."""
        outputs, trials = self.model.graph.outputs, [Trial(self.plan.first, files) for files in feeds]
        reply = self._ask(other.path.absolute(), outputs, trials)
        is_refused = reply.failure and _copy_may_help(reply.failure)
        return self._ask(self._copy(outputs, other), outputs, trials) if is_refused else reply

    def _copy(self, outputs: list[Value], other: Model | None = None) -> Path:
        model, proto = other or self.model, onnx.ModelProto()
        proto.CopyFrom(model.proto)
        proto.ir_version = min(proto.ir_version, _OLD_ENOUGH_IR)
        proto.graph.ClearField("value_info")
        proto.graph.ClearField("output")
        for dim in (dim for info in proto.graph.input for dim in info.type.tensor_type.shape.dim if dim.dim_value <= 0):
            dim.ClearField("dim_value")
        for value in dict.fromkeys(outputs):
            proto.graph.output.add(name=value.name)
        return write(proto, model.weights, self.scratch / "reference.onnx")[0]

    def _ask(self, path: Path, outputs: list[Value], trials: list[Trial]) -> Reply:
        request = {
            "model": str(path),
            "feeds": [trial.feeds for trial in trials],
            "outputs": [value.name for value in outputs],
            "prefix": str(self.new_path()),
            "evaluator": self._use_evaluator,
        }
        return self._worker.ask(request, self._timeout)

    def _keep(self, values: list[Value], reply: Reply) -> None:
        for trial, runs in zip(self.trials, reply.outputs, strict=False):
            trial.files.update(zip(values, runs[0], strict=True))


def _copy_may_help(failure: Failure) -> bool:
    return failure.effect == "load" or "invalid dimensions for input" in failure.words


def _quality(reply: Reply) -> tuple[int, bool]:
    """How many trials ran, and whether their outputs are mostly finite."""
    arrays = (np.load(file) for runs in reply.outputs for file in runs[0] if file)
    return len(reply.outputs), all(a.dtype.kind != "f" or np.isfinite(a).sum() >= 0.75 * a.size for a in arrays)


def _nudge(array: np.ndarray) -> np.ndarray:
    if array.dtype.kind != "f":
        return array
    return np.asarray(array * (1 + _NUDGE * np.random.default_rng(0).uniform(-1, 1, array.shape)), array.dtype)


def _brief(failure: Failure) -> str:
    words = " ".join(failure.words.split())
    return words.rpartition(" failed:")[2].rpartition("Status Message: ")[2].rpartition(" : ")[2].strip()[:300]
