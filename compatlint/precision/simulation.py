"""Runs a model's twin in the reference, and says how far half precision took each value."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from compatlint.inputs.samples import Sample
from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.model.io.write import write
from compatlint.numerics.compare import Tolerance, compare
from compatlint.precision.half import Layers
from compatlint.precision.shadow_graph import ShadowGraph
from compatlint.reference.values import Reference, brief

_TWIN_COST = 5  # in runs of the model, at most


class NotSimulatedError(Exception):
    """The message says why."""


@dataclass(frozen=True)
class Run:
    """One sample in half precision. `error` is the largest among the outputs and what goes into a step: at `worst`.

    `peaks` are the largest magnitudes in FP32, and `errors` are root mean squares, relative to the value's own.
    """

    sample: Sample
    error: float
    worst: Value
    peaks: dict[Value, float]
    errors: dict[Value, float]


@dataclass(frozen=True)
class Simulator:
    """Runs one model with any set of its layers kept in FP32."""

    reference: Reference
    layers: Layers
    tolerance: float

    def run(
        self,
        samples: Sequence[Sample],
        kept: Collection[Node] = (),
        *,
        peaks: Collection[Value] = (),
        errors: Collection[Value] = (),
    ) -> list[Run]:
        """Raises NotSimulatedError, unless only a guess fails."""
        model, runner = self.layers.model, self.reference.runner
        halved = {node for node in self.layers.all if not _is_within(node, kept)}
        twin = ShadowGraph(self.layers, halved, peaks, errors)
        proto = twin.proto()
        outputs = [Value(info.name) for info in proto.graph.output]
        copies = [replace(sample, files={v: sample.files[v] for v in model.graph.inputs}) for sample in samples]
        files = write(proto, model.weights, self.reference.scratch.folder / "twin.onnx")
        try:
            failures = runner.run_file(files[0], model.graph.inputs, outputs, copies, _TWIN_COST * runner.timeout)
            if failure := next((each for sample, each in failures.items() if not sample.distribution.is_guess), None):
                raise NotSimulatedError(f"ONNX Runtime fails on the simulation ({brief(failure)})")
            return [
                self._read(twin, sample, [copy.array(value) for value in outputs])
                for sample, copy in zip(samples, copies, strict=True)
                if copy not in failures
            ]
        finally:
            files += [Path(file) for copy in copies for value in outputs if (file := copy.files.get(value))]
            for path in files:
                path.unlink(missing_ok=True)

    def _read(self, twin: ShadowGraph, sample: Sample, arrays: list[np.ndarray | None]) -> Run:
        assert arrays[-1] is not None
        numbers, outputs = iter(arrays[-1].tolist()), self.layers.model.graph.outputs
        peaks = {value: next(numbers) for value in twin.peaks}
        errors = {value: _relative(*[*islice(numbers, 3)][:2]) for value in twin.errors}
        judged = []
        for node, value in twin.steps:
            squared_gaps, squares, largest_gap = islice(numbers, 3)
            # Past 2048, FP16 skips whole numbers. That is a small relative error, and still another index.
            is_off_by_one = node.op in operators.ROUNDING and largest_gap >= 1
            judged.append((max(_relative(squared_gaps, squares), float(is_off_by_one)), value))
        for value, exact, half in zip(outputs, arrays, arrays[len(outputs) :], strict=False):
            if exact is not None and half is not None:
                judged.append((compare(exact, half, Tolerance(self.tolerance)).error, value))
        if not judged:
            raise NotSimulatedError("no output is a plain tensor")
        return Run(sample, *max(judged, key=lambda pair: pair[0]), peaks, errors)


def _is_within(node: Node | None, kept: Collection[Node]) -> bool:
    return node is not None and (node in kept or _is_within(node.graph.owner, kept))


def _relative(squared_gaps: float, squares: float) -> float:
    if math.isnan(squares) or not squared_gaps:  # nothing is asked of what is NaN in FP32 too
        return 0
    return math.sqrt(squared_gaps / squares) if squares and not math.isnan(squared_gaps) else math.inf
