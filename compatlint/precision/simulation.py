"""Runs a model's FP16 shadow graph in the reference, and says how far half precision took each value."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from compatlint.inputs.samples import Sample
from compatlint.inputs.selection import brief
from compatlint.model.graph import Node, Value
from compatlint.model.io.write import write
from compatlint.numerics import drift
from compatlint.precision.half import Layers
from compatlint.precision.shadow_graph import ShadowGraph
from compatlint.reference.reference import Reference
from compatlint.reference.runner import with_plain_ir_version

_SHADOW_COST = 5  # in runs of the model, at most


class NotSimulatedError(Exception):
    """The simulation could not be run. The message says why."""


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
        """Simulates FP16 with the `kept` layers in FP32. Raises NotSimulatedError, unless only a guess fails."""
        model, runner = self.layers.model, self.reference.runner
        halved = {node for node in self.layers.all if not _is_within(node, kept)}
        shadow = ShadowGraph(self.layers, halved, peaks, errors)
        proto = shadow.proto()
        files = write(with_plain_ir_version(proto), model.weights, self.reference.scratch.folder / "shadow.onnx")
        try:
            feeds, names = [sample.feeds for sample in samples], [info.name for info in proto.graph.output]
            outcomes = runner.run_file(files[0], feeds, names, timeout=_SHADOW_COST * runner.timeout)
            files += [Path(file) for each in outcomes if isinstance(each, list) for file in each if file]
            runs = []
            for sample, outcome in zip(samples, outcomes, strict=True):
                if isinstance(outcome, list):
                    runs.append(self._read(shadow, sample, [np.load(file) if file else None for file in outcome]))
                elif not sample.is_guess:
                    raise NotSimulatedError(f"ONNX Runtime fails on the simulation ({brief(outcome)})")
            return runs
        finally:
            for path in files:
                path.unlink(missing_ok=True)

    def _read(self, shadow: ShadowGraph, sample: Sample, arrays: list[np.ndarray | None]) -> Run:
        assert arrays[-1] is not None
        numbers, outputs = iter(arrays[-1].tolist()), self.layers.model.graph.outputs
        peaks = {value: next(numbers) for value in shadow.peaks}
        errors = {value: drift.relative_l2_error(*[*islice(numbers, 3)][:2]) for value in shadow.errors}
        judged = []
        for node, value in shadow.steps:
            judged.append((drift.step_input_drift(node, *islice(numbers, 3)), value))
        for value, exact, half in zip(outputs, arrays, arrays[len(outputs) :], strict=False):
            if exact is not None and half is not None:
                judged.append((drift.output_drift(exact, half, self.tolerance), value))
        if not judged:
            raise NotSimulatedError("no output is a plain tensor")
        return Run(sample, *max(judged, key=lambda pair: pair[0]), peaks, errors)


def _is_within(node: Node | None, kept: Collection[Node]) -> bool:
    return node is not None and (node in kept or _is_within(node.graph.owner, kept))
