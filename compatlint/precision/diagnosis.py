"""Says whether a model survives half precision, what breaks it, and which layers must stay in FP32."""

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
from compatlint.precision.half import Layers
from compatlint.precision.simulation import NotSimulatedError, Run, Simulator
from compatlint.precision.suspects import Suspect, find_in_values, merged

# The search is limited by its work, so that a model gets the same answer anywhere, unless the budget is short.
_SHARE_OF_BUDGET = 0.4
_ELEMENTS_FOR_TRIALS = 2**30
_TRIALS = range(8, 100)
Group = frozenset[Node]


@dataclass(frozen=True)
class Drift:
    """An error that passes the tolerance at `node`, and ends as in `run`.

    It `is_doubtful` if generated inputs may be the cause.
    """

    node: Node
    error: float
    run: Run
    is_doubtful: bool


@dataclass(frozen=True)
class Cure:
    """The layers to keep in FP32, and the error that is then left. If `is_minimal`, none of them can be left out."""

    layers: list[Node]
    error: float
    is_minimal: bool


@dataclass(frozen=True)
class Diagnosis:
    """What the simulation found. `runs` leaves out the guesses; `on_a_guess` is an overflow that only they show."""

    runs: list[Run]
    suspects: list[Suspect]
    on_a_guess: tuple[Sample, Suspect] | None
    harmful: set[Suspect] = field(default_factory=set)
    drift: Drift | None = None
    cure: Cure | None = None


def diagnose(simulator: Simulator, known: Sequence[Suspect]) -> Diagnosis:
    """Simulates the model, and explains any failure.

    `known` are the suspects among the constants. Raises NotSimulatedError or OutOfTimeError.
    """
    layers, tolerance = simulator.layers, simulator.tolerance
    every = simulator.run(simulator.reference.samples, peaks=_values(layers))
    runs = [run for run in every if not run.sample.is_guess]
    peaks = {value: max(_finite(run.peaks[value]) for run in runs) for value in runs[0].peaks}
    suspects = merged([*known, *find_in_values(layers, peaks)])
    places = {suspect.node for suspect in suspects}
    guessed = (run for run in every if run.sample.distribution.is_guess and run.error > tolerance)
    overflows = ((run.sample, s) for run in guessed for s in find_in_values(layers, run.peaks) if s.node not in places)
    on_a_guess = next(overflows, None)
    if not (failing := [run for run in runs if run.error > tolerance]):
        return Diagnosis(runs, suspects, on_a_guess)
    groups, drift, cure = _explain(simulator, failing, list(dict.fromkeys(suspect.layers for suspect in suspects)))
    needed = frozenset[Node]().union(*groups)
    return Diagnosis(runs, suspects, on_a_guess, {s for s in suspects if s.layers <= needed}, drift, cure)


def _explain(
    simulator: Simulator, failing: list[Run], groups: list[Group]
) -> tuple[list[Group], Drift | None, Cure | None]:
    """The suspects' groups that are needed, the error that is left with all of them in FP32, and the cure for both."""
    layers, search, drift = simulator.layers, _Search(simulator, [run.sample for run in failing]), None
    try:
        if not search.passes(groups):
            traces = simulator.run(search.samples, frozenset[Node]().union(*groups), errors=_values(layers))
            traced = max(traces, key=lambda run: run.error)
            drift = _drift(traced, simulator)
            if not drift.is_doubtful:
                groups = search.grown(groups, sorted(layers.once, key=lambda node: -_gain(node, traced)))
            elif max(run.error for run in failing) <= tolerances.FP16_SAME_CAUSE * traced.error:
                return [], drift, None
            else:
                search.tolerance = tolerances.FP16_SAME_CAUSE * traced.error
        groups = search.shrunk(groups)
        return groups, drift, search.cure(groups)
    except (OutOfTimeError, NotSimulatedError) as error:
        if isinstance(error, OutOfTimeError) and not groups and (drift or _drift(failing[0], simulator)).is_doubtful:
            raise  # only a warning stands so far, and the rest of the search could have made it an error
        return groups, drift or (None if groups else _drift(failing[0], simulator)), None


def _values(layers: Layers) -> set[Value]:
    """Those worth measuring. The stored weights are read from the file instead."""
    around = (value for node in layers.once for value in layers.operands(node) + node.writes)
    return {value for value in around if layers.is_float(value) and not value.is_constant}


def _finite(peak: float) -> float:
    return peak if math.isfinite(peak) else 0


def _gain(node: Node, run: Run) -> float:
    """By how much the layer adds to the error that reaches it."""
    before, after = (max((run.errors.get(v, 0) for v in values), default=0) for values in (node.reads, node.writes))
    return 0 if node.op in operators.REARRANGING or math.isinf(before) else after - before


def _drift(run: Run, simulator: Simulator) -> Drift:
    """Walks back from the worst value, for as long as the error is past the tolerance."""
    value = run.worst
    while value.producer:
        earlier = max(value.producer.reads, key=lambda each: run.errors.get(each, 0), default=None)
        if not earlier or not earlier.producer or run.errors.get(earlier, 0) <= simulator.tolerance:
            break
        value = earlier
    node = value.producer or next(iter(value.readers), simulator.layers.all[0])
    is_doubtful = (
        run.error < tolerances.FP16_GROSS_DRIFT
        and run.sample.distribution is not GIVEN
        and not simulator.reference.options.tolerance
    )
    return Drift(node, run.error if value is run.worst else run.errors[value], run, is_doubtful)


class _Search:
    """Tries sets of layers in FP32, on the samples that fail."""

    def __init__(self, simulator: Simulator, samples: list[Sample]) -> None:
        self.simulator, self.samples, self.tolerance = simulator, samples, simulator.tolerance
        self._errors: dict[Group, float] = {}
        self._time = simulator.reference.runner.budget.share(_SHARE_OF_BUDGET)
        values = {value for node in simulator.layers.all for value in node.reads}
        elements = sum(math.prod(sample.shapes.type(value).sizes or ()) for sample in samples for value in values)
        self._trials = min(max(_ELEMENTS_FOR_TRIALS // max(elements, 1), _TRIALS.start), _TRIALS.stop)

    def error(self, groups: Sequence[Group]) -> float:
        if (kept := frozenset[Node]().union(*groups)) not in self._errors:
            self._errors[kept] = max(run.error for run in self.simulator.run(self.samples, kept))
        return self._errors[kept]

    def passes(self, groups: Sequence[Group]) -> bool:
        return any(groups) and self.error(groups) <= self.tolerance

    def grown(self, groups: list[Group], ranked: list[Node]) -> list[Group]:
        """Adds layers until that is enough. Each comes with its neighbours, which would round its values again."""
        once = set(ranked)
        added = [
            frozenset(once.intersection([node, *(v.producer for v in node.reads), *node.writes[0].readers]))
            for node in ranked
        ]
        count = 1
        while count < len(added) and not self.passes(groups + added[:count]):
            count *= 4
        return groups + added[:count]

    def shrunk(self, groups: list[Group]) -> list[Group]:
        """Drops what it can while there are trials left: all groups of one make-up, and then ever fewer at a time."""
        alike: dict[frozenset[str], list[Group]] = {}
        for group in groups:
            alike.setdefault(frozenset(node.op for node in group), []).append(group)
        for dropped in alike.values():
            groups = self._without(groups, dropped)
        size = len(groups)
        while size > 1:
            size = (size + 1) // 2
            for start in reversed(range(0, len(groups), size)):
                groups = self._without(groups, groups[start : start + size])
        return groups

    def _without(self, groups: list[Group], dropped: list[Group]) -> list[Group]:
        if not self._has_trials:
            return groups
        fewer = [group for group in groups if group not in dropped]
        return fewer if self.passes(fewer) else groups

    def cure(self, groups: list[Group]) -> Cure:
        nodes = sorted(frozenset[Node]().union(*groups), key=lambda node: node.order)
        singles = self.shrunk([frozenset([node]) for node in nodes])
        return Cure([node for single in singles for node in single], self.error(singles), self._has_trials)

    @property
    def _has_trials(self) -> bool:
        return len(self._errors) < self._trials and self._time.left > 0
