"""Searches a model for its faults, and takes each one out so that the rest can be tested."""

from __future__ import annotations

import logging
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count

from compatlint.inputs.samples import Sample
from compatlint.model.graph import Graph, Node, Value
from compatlint.predict.engine import Prediction
from compatlint.probe import coverage
from compatlint.probe.attribution import best_explanation
from compatlint.probe.evaluator_opinion import evaluator_opinion
from compatlint.probe.localize import Culprit, localize, named_constant, samples_for, similar_subgraphs
from compatlint.probe.observations import Failed, Inconclusive, Observation, Passed, fails_like
from compatlint.probe.record import Fault
from compatlint.probe.run import TargetRunner
from compatlint.probe.subgraphs import SubgraphBuilder
from compatlint.probe.triggers import reached
from compatlint.progress import Progress

_log = logging.getLogger(__name__)
_REPRESENTATIVES = 3  # of one rule at one operator; once they are confirmed, the rest stay predicted
_MAX_MISSES = 6  # nodes of one cause that pass alone, before the rest are left to the search
_MAX_SEARCHES = 40  # a report of more faults than this helps nobody; the result is marked unfinished
_Cause = tuple[str, str]  # a rule and an operator


class FaultSearch:
    """Collects the faults of one model on one target. Only its own methods change its state.

    Once a fault has decided the verdict, the search for more may spend `effort`, where a unit is about a second on a
    laptop. It is counted in work and not in time, so that a busy machine gives the same report.
    """

    def __init__(
        self,
        runner: TargetRunner,
        whole: Passed | Failed,
        predictions: Sequence[Prediction],
        effort: float,
        progress: Progress,
    ) -> None:
        self._runner, self._reference, self._whole = runner, runner.reference, whole
        self._predictions, self._effort, self._progress = predictions, effort, progress
        self._builder = SubgraphBuilder(runner.reference, runner.quirks)
        self._faults: list[Fault] = []
        self._effort_left = math.inf
        self._opinions: dict[tuple[str, ...], str | None] = {}

    @property
    def builder(self) -> SubgraphBuilder:
        """Builds subgraphs without the nodes that have been taken out so far."""
        return self._builder

    @property
    def faults(self) -> tuple[Fault, ...]:
        """The faults found so far."""
        return tuple(self._faults)

    @property
    def has_found_an_error(self) -> bool:
        """Whether a fault has been shown on an input that is no guess."""
        return any(not fault.is_artifact and not fault.failure.needs_a_guess for fault in self._faults)

    @property
    def is_exhausted(self) -> bool:
        """Whether the effort is spent. Every test is inconclusive from then on."""
        return self._effort_left < 0

    @cached_property
    def unexecuted(self) -> tuple[Graph, ...]:
        """The branches and loop bodies that are not known to have run."""
        if not self._runner.executes:  # a builder takes every branch
            return ()
        reference, graph = self._reference, self._reference.model.graph
        reference.fetch(coverage.conditions(graph), reference.samples)
        return tuple(coverage.unexecuted_bodies(graph, reference.samples, reference.values))

    def leave_out(self, nodes: Iterable[Node]) -> None:
        """Takes nodes out without blaming them."""
        self._builder = self._builder.without(nodes)

    def test(self, nodes: list[Node], samples: Sequence[Sample], watched: Iterable[Value] = ()) -> Observation:
        """Runs these nodes as a model of their own."""
        if not nodes:
            return Inconclusive("there are no nodes to run")
        if math.isfinite(self._effort_left):
            self._effort_left -= _cost(nodes, samples)
        if self.is_exhausted:
            return Inconclusive("the effort for the search is spent")
        if not (case := self._builder.build(nodes, samples, watched=watched)):
            return Inconclusive("a value that the subgraph reads cannot be had")
        observation = self._runner.run(case)
        if isinstance(observation, Failed) and _got_past(self._whole, observation):
            return Inconclusive("the subgraph fails where the whole model does not")
        control = self._builder.round_trip(case) if isinstance(observation, Failed) else None
        if control and isinstance(self._runner.run(control), Failed):
            return Inconclusive("the quantisers that were added to the subgraph fail by themselves")
        return observation

    def test_predictions(self, whole: Failed, *, is_decided: bool) -> None:
        """Runs a few nodes of each predicted cause alone, and takes out those that fail as predicted."""
        causes: dict[Node, list[_Cause]] = defaultdict(list)
        for prediction in self._predictions:
            is_certain = not prediction.unknown_reason and not prediction.needs_its_trigger
            if prediction.node and is_certain and prediction.node.top not in self._builder.removed:
                causes[prediction.node.top].append((prediction.rule.id, prediction.node.op))
        samples = coverage.one_for_each_size(self._reference.samples, also=whole.sample)
        self._builder.prefetch(_representatives(causes), samples)
        hits: Counter[_Cause] = Counter()
        misses: Counter[_Cause] = Counter()
        untested = []
        for index, (node, own) in enumerate(causes.items(), 1):
            if any(hits[cause] >= _REPRESENTATIVES for cause in own):
                untested.append(node)
            elif any(misses[cause] < _MAX_MISSES for cause in own):
                self.leave_out(untested)
                untested.clear()
                self._progress("status", f"testing finding {index} of {len(causes)}")
                (hits if self._fails_as_predicted(node, samples) else misses).update(own)
        self.leave_out(untested)
        if is_decided or self.has_found_an_error:
            self._effort_left = self._effort

    def search(
        self,
        scope: list[Node],
        samples: Sequence[Sample],
        watched: Sequence[Value] = (),
        known: Observation | None = None,
    ) -> Observation:
        """Takes out one culprit after another, and returns how the rest does. `known` saves the first run."""
        for _ in range(_MAX_SEARCHES) if math.isfinite(self._effort) else count():
            if not (nodes := self._builder.remaining(scope)):
                return known if isinstance(known, Passed) else Passed()
            outcome, known = known or self.test(nodes, samples, watched), None
            if not isinstance(outcome, Failed):
                return outcome
            if outcome.has_loaded and self._reference.problem:
                return Inconclusive("the subgraphs are fed with generated values")
            if watched and outcome.effect != "wrong":
                return Inconclusive("the runtime does not return these inner values")
            self._progress("status", "searching for the node at fault")
            if not self._reference.problem:
                self._reference.values.prefetch(samples_for(outcome, self._reference))
            culprit = localize(outcome, nodes, self._builder, self.test)
            if not culprit or self.is_exhausted:  # a reduction that was cut short may name the wrong node
                return outcome
            self._take_out(culprit)
            self._take_out_similar(culprit, scope)
        self._effort_left = -math.inf
        return Inconclusive("there are too many faults to list")

    def _fails_as_predicted(self, node: Node, samples: list[Sample]) -> bool:
        """Tests a node alone, and takes it out if a rule explains the failure. Any other is left to the search."""
        failure = self.test([node], samples)
        if not isinstance(failure, Failed) or named_constant([node], failure, self._builder) not in (None, node):
            return False
        if not best_explanation(self._predictions, Fault(node, (node,), failure), self.unexecuted):
            return False
        self._take_out(Culprit(node, [node], failure))
        return True

    def _take_out_similar(self, culprit: Culprit, scope: list[Node]) -> None:
        subgraphs = similar_subgraphs(culprit, self._builder.remaining(scope), self._builder)
        samples = samples_for(culprit.failure, self._reference)
        self._builder.prefetch((node for subgraph in subgraphs for node in subgraph), samples)
        for subgraph in subgraphs:
            observation = self.test(subgraph, samples) if self._builder.removed.isdisjoint(subgraph) else None
            if isinstance(observation, Failed) and fails_like(observation, culprit.failure):
                self._take_out(Culprit(subgraph[culprit.subgraph.index(culprit.node)], subgraph, observation))

    def _take_out(self, culprit: Culprit) -> None:
        fault = Fault(culprit.node, tuple(culprit.subgraph), self._on_the_plainest_sample(culprit))
        if sample := fault.failure.sample:
            own = (p for p in self._predictions if p.needs_its_trigger and p.node and p.node.top in fault.subgraph)
            fault = replace(fault, triggered=frozenset(reached(own, [sample], self._reference)))
        prediction = best_explanation(self._predictions, fault, self.unexecuted)
        case = None
        if self._reference.options.repro:
            case = self._builder.build(culprit.subgraph, samples_for(fault.failure, self._reference), name=None)
        fault = replace(
            fault,
            node=prediction.node.top if prediction and prediction.node else culprit.node,
            is_artifact=not prediction and self._builder.distorts(culprit.subgraph),
            is_unproved=culprit.failure.effect == "wrong"
            and any(map(self._reference.profile.hides_steps, culprit.subgraph)),
            remark=self._evaluator_opinion(culprit),
            case=case,
        )
        _log.debug("taking out %s %s: %s", fault.node.op, fault.node.path, fault.failure.effect)
        self._faults.append(fault)
        self.leave_out([fault.node])

    def _on_the_plainest_sample(self, culprit: Culprit) -> Failed:
        """Returns the failure on an ordinary sample if there is one, since the outputs may have hidden it there."""
        if culprit.failure.needs_a_guess:
            again = self.test(culprit.subgraph, self._reference.samples)
            if isinstance(again, Failed) and fails_like(again, culprit.failure):
                return again
        return culprit.failure

    def _evaluator_opinion(self, culprit: Culprit) -> str | None:
        """Asks onnx's evaluator, unless it has already agreed with ONNX Runtime on this pattern."""
        ops = tuple(node.op for node in culprit.subgraph)
        if culprit.failure.effect != "wrong" or not self._opinions.get(ops, True):
            return None
        self._opinions[ops] = evaluator_opinion(culprit, self._runner, self._builder)
        return self._opinions[ops]


def _representatives(causes: dict[Node, list[_Cause]]) -> list[Node]:
    counts: Counter[_Cause] = Counter()
    chosen = []
    for node, own in causes.items():
        counts.update(own)
        if any(counts[cause] <= _REPRESENTATIVES for cause in own):
            chosen.append(node)
    return chosen


def _cost(nodes: list[Node], samples: Sequence[Sample]) -> float:
    weights = {value for node in nodes for value in node.reads if value.is_constant}
    stored = sum(math.prod(s.shapes.type(value).sizes or ()) for s in samples[:1] for value in weights)
    made = sum(math.prod(s.shapes.type(v).sizes or ()) for s in samples for node in nodes for v in node.writes)
    return 0.02 + 5e-4 * len(nodes) + 2e-8 * stored + 1e-8 * made


def _got_past(whole: Passed | Failed, failure: Failed) -> bool:
    """Returns whether the whole model passed the stage at which a subgraph raised an error."""
    if failure.effect == "wrong":
        return False
    if failure.sample:
        return failure.sample in (whole.samples if isinstance(whole, Passed) else whole.ran)
    return isinstance(whole, Passed) or (whole.has_loaded and not failure.has_loaded)
