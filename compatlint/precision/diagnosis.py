"""Finds what breaks a model in simulated FP16, and which layers must stay in FP32."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from compatlint.budget import OutOfTimeError
from compatlint.inputs.distributions import GIVEN
from compatlint.inputs.samples import Sample
from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.numerics import tolerances
from compatlint.numerics.drift import affected_error, onset_error
from compatlint.precision.half import Layers
from compatlint.precision.search import Cure, Group, LayerSearch, union
from compatlint.precision.simulation import NotSimulatedError, Run, Simulator
from compatlint.precision.suspects import Suspect, find_in_values, merged


@dataclass(frozen=True)
class DriftSource:
    """The node at which the drift of a failing `run` starts. It `is_doubtful` if generated inputs may be the cause."""

    node: Node
    run: Run
    is_doubtful: bool


@dataclass(frozen=True)
class Diagnosis:
    """What the simulation found.

    `runs` leaves out the samples with guessed ranges, and `on_a_guess` is an overflow that only those show. `harmful`
    are the suspects that make an output wrong.
    """

    runs: list[Run]
    suspects: list[Suspect]
    on_a_guess: tuple[Sample, Suspect] | None
    harmful: set[Suspect] = field(default_factory=set)
    drift: DriftSource | None = None
    cure: Cure | None = None


def diagnose(simulator: Simulator, known: Sequence[Suspect]) -> Diagnosis:
    """Simulates the model, and explains any failure.

    `known` are the suspects among the constants. Raises NotSimulatedError or OutOfTimeError.
    """
    layers = simulator.layers
    every = simulator.run(simulator.reference.samples, peaks=_values(layers))
    runs = [run for run in every if not run.sample.is_guess]
    peaks = {value: max(_finite(run.peaks[value]) for run in runs) for value in runs[0].peaks}
    suspects = merged([*known, *find_in_values(layers, peaks)])
    places = {suspect.node for suspect in suspects}
    guessed = (run for run in every if run.sample.distribution.is_guess and run.excess > 1)
    overflows = ((run.sample, s) for run in guessed for s in find_in_values(layers, run.peaks) if s.node not in places)
    on_a_guess = next(overflows, None)
    # Rounding may move a few values far. An overflow may not, so with one the limit holds for every value.
    has_overflow = any(suspect.kind in ("input", "overflow") for suspect in suspects)
    largest_error = affected_error(simulator.tolerance) if has_overflow else math.inf
    if not (failing := [run for run in runs if run.excess > 1 or run.largest_error > largest_error]):
        return Diagnosis(runs, suspects, on_a_guess)
    groups = list(dict.fromkeys(suspect.layers for suspect in suspects))
    groups, drift, cure = _explain(simulator, failing, groups, largest_error)
    return Diagnosis(runs, suspects, on_a_guess, {s for s in suspects if s.layers <= union(groups)}, drift, cure)


def _explain(
    simulator: Simulator, failing: list[Run], groups: list[Group], largest_error: float
) -> tuple[list[Group], DriftSource | None, Cure | None]:
    """Returns the suspects' groups that need FP32, the drift that is left after that, and the cure for both."""
    layers, drift, worst = simulator.layers, None, max(failing, key=lambda run: run.excess)
    search = LayerSearch(simulator, failing, largest_error)
    try:
        if not search.passes(groups):
            traces = simulator.run(search.samples, union(groups), errors=_values(layers))
            traced = max(traces, key=lambda run: run.excess)
            drift = _source(traced, simulator) if min(traced.excess, worst.excess) > 1 else None
            # What is left is rounding. A suspect is harmful only if it makes that clearly worse.
            search.largest_error = tolerances.FP16_SAME_CAUSE * max(run.largest_error for run in traces)
            if drift and not drift.is_doubtful:
                groups = search.grown(groups, sorted(layers.once, key=lambda node: -_gain(node, traced)))
            else:
                search.allows_drift = drift is not None
                if search.passes([]):
                    return [], drift, None
        groups = search.shrunk(groups)
        return groups, drift, search.cure(groups)
    except (OutOfTimeError, NotSimulatedError):
        source = _source(worst, simulator)
        if worst.excess <= 1 or source.is_doubtful:
            raise  # no error stands so far, and the rest of the search could have found one
        return groups, drift or (None if groups else source), None


def _values(layers: Layers) -> set[Value]:
    """Returns the float values to measure in a run. Stored weights are left out, since they are read from the file."""
    around = (value for node in layers.once for value in layers.operands(node) + node.writes)
    return {value for value in around if layers.is_float(value) and not value.is_constant}


def _finite(peak: float) -> float:
    return peak if math.isfinite(peak) else 0


def _gain(node: Node, run: Run) -> float:
    """Returns how much a layer adds to the relative error of its inputs."""
    before, after = (max((run.errors.get(v, 0) for v in values), default=0) for values in (node.reads, node.writes))
    return 0 if node.op in operators.REARRANGING or math.isinf(before) else after - before


def _source(run: Run, simulator: Simulator) -> DriftSource:
    """Finds where a run's drift starts, by walking back from the worst value for as long as the error is large."""
    value, drift = run.worst
    onset = onset_error(drift, simulator.tolerance)
    while value.producer:
        earlier = max(value.producer.reads, key=lambda each: run.errors.get(each, 0), default=None)
        if not earlier or not earlier.producer or run.errors.get(earlier, 0) <= onset:
            break
        value = earlier
    node = value.producer or next(iter(value.readers), simulator.layers.all[0])
    is_doubtful = (
        run.largest_error < tolerances.FP16_GROSS_DRIFT
        and run.sample.distribution is not GIVEN
        and not simulator.reference.options.tolerance
    )
    return DriftSource(node, run, is_doubtful)
