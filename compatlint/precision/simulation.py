"""Runs a model's FP16 shadow graph in the reference, and measures the drift of its outputs."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from compatlint.inputs.samples import Sample
from compatlint.inputs.selection import brief
from compatlint.model.graph import Node, Value
from compatlint.model.io.write import write
from compatlint.numerics.drift import Drift, measure_drift, relative_l2_error, step_input_drift, summed_drift
from compatlint.precision.half import Layers
from compatlint.precision.outputs import class_axis, judged_values
from compatlint.precision.shadow_graph import Pair, ShadowGraph
from compatlint.reference.reference import Reference
from compatlint.reference.runner import with_plain_ir_version

_SHADOW_COST = 5  # in runs of the model, at most


class NotSimulatedError(Exception):
    """The simulation could not be run. The message says why."""


@dataclass(frozen=True)
class Run:
    """The simulation of one sample.

    `outputs` has the drift of each output. `drifts` adds the inner values that are judged too: the parts that
    an output is made of, and the inputs of step functions. `peaks` (largest magnitudes in FP32) and `errors` (relative
    L2) cover the values that the caller asked for.
    """

    sample: Sample
    outputs: dict[Value, Drift]
    drifts: list[tuple[Value, Drift]]
    peaks: dict[Value, float]
    errors: dict[Value, float]

    @property
    def worst(self) -> tuple[Value, Drift]:
        """The judged value that is highest in proportion to its limits, and its drift."""
        return max(self.drifts, key=lambda pair: pair[1].excess)

    @property
    def excess(self) -> float:
        """The worst drift as a multiple of its limit. Above 1, the run fails."""
        return self.worst[1].excess

    @property
    def largest_error(self) -> float:
        """The largest relative error of any judged value, as a whole or in one element."""
        return max(max(drift["relative_l2"], drift["worst_value"]) for _, drift in self.drifts)


@dataclass(frozen=True)
class Simulator:
    """Runs one model with any set of its layers kept in FP32. `tolerance` is the relative L2 error allowed."""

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
        """Simulates FP16 with the `kept` layers in FP32. Also records the `peaks` and `errors` of those values.

        A guessed sample that cannot run is left out. Any other raises NotSimulatedError.
        """
        model, runner = self.layers.model, self.reference.runner
        halved = {node for node in self.layers.all if not _is_within(node, kept)}
        shadow = ShadowGraph(self.layers, halved, compared=judged_values(self.layers), peaks=peaks, errors=errors)
        proto = shadow.proto()
        files = write(with_plain_ir_version(proto), model.weights, self.reference.scratch.folder / "shadow.onnx")
        try:
            feeds, names = [sample.feeds for sample in samples], [info.name for info in proto.graph.output]
            outcomes = runner.run_file(files[0], feeds, names, timeout=_SHADOW_COST * runner.timeout)
            files += [Path(file) for each in outcomes if isinstance(each, list) for file in each if file]
            runs = []
            for sample, outcome in zip(samples, outcomes, strict=True):
                if isinstance(outcome, list):
                    runs.append(self._read(shadow, sample, outcome))
                elif not sample.is_guess:
                    raise NotSimulatedError(f"ONNX Runtime fails on the simulation ({brief(outcome)})")
            return runs
        finally:
            for path in files:
                path.unlink(missing_ok=True)

    def _read(self, shadow: ShadowGraph, sample: Sample, files: Sequence[str | None]) -> Run:
        assert files[-1]
        numbers = iter(np.load(files[-1]).tolist())
        peaks = {value: next(numbers) for value in shadow.peaks}
        sums = {value: (next(numbers), next(numbers)) for value in shadow.errors}
        outputs, drifts = {}, []
        for pair, exact, half in zip(shadow.pairs, files[:-1:2], files[1::2], strict=True):
            if not exact or not half:
                raise NotSimulatedError(f"{pair.value.name!r} is not a plain tensor, so it cannot be compared")
            drifts.append((pair.value, drift := self._measure(pair, np.load(exact), np.load(half))))
            if pair.value.is_output and not pair.step:
                outputs[pair.value] = drift
        drifts += [(value, summed_drift(*sums[value], self.tolerance)) for value in shadow.summed_step_inputs]
        if not drifts:
            raise NotSimulatedError("no output is a plain tensor")
        return Run(sample, outputs, drifts, peaks, {value: relative_l2_error(*each) for value, each in sums.items()})

    def _measure(self, pair: Pair, exact: np.ndarray, half: np.ndarray) -> Drift:
        classes = class_axis(pair.value, self.layers)
        if pair.step:
            k = self.layers.shapes.value(pair.step.input(1)) if pair.step.op == "TopK" else None
            picks = pair.step.attribute("k", 1) if k is None else int(k.item())
            return step_input_drift(pair.step, exact, half, self.tolerance, classes, picks)
        return measure_drift(exact, half, self.tolerance, classes)


def _is_within(node: Node | None, kept: Collection[Node]) -> bool:
    """Returns whether a node is kept, or lies in a subgraph of one that is."""
    return node is not None and (node in kept or _is_within(node.graph.owner, kept))
