"""Decides what to run next, until each failure has its nodes and each prediction has been looked at."""

from __future__ import annotations

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from compatlint.budget import OutOfTimeError
from compatlint.inputs.samples import Sample
from compatlint.model.graph import Graph, Node, Value
from compatlint.predict.engine import Prediction
from compatlint.probe import coverage
from compatlint.probe.attribution import best_explanation, explains, is_testable
from compatlint.probe.observations import Failed, Inconclusive, Observation, Passed, fails_like
from compatlint.probe.record import Fault, Record
from compatlint.probe.reduce import Culprit, EffortSpentError, Locator
from compatlint.probe.run import TargetRunner
from compatlint.probe.second_reference import sides_with_target
from compatlint.probe.storage import embeddable_parts, failure_from_storage
from compatlint.probe.subgraphs import SubgraphBuilder, whole_model
from compatlint.progress import Progress

_log = logging.getLogger(__name__)
_REPRESENTATIVES = 3  # of one rule at one operator; once they are confirmed, the rest stay predicted
_MAX_MISSES = 6
_MAX_SEARCHES = 40
_FUSION_REACH = 2
_SILENT_SHARE = 0.02


class ReferenceOverruledError(Exception):
    """The reference was wrong and has been corrected, so what was seen so far counts for nothing."""


class Investigation:
    """The runs of one model on one target. It reads the predictions to know where to look, and changes none.

    1. If the whole model fails, a few nodes of each predicted cause run alone, and those that fail are taken out.
    2. What is left runs, and is searched for as long as it fails.
    3. Once it passes, it runs again with inner values as outputs: those of the predicted nodes, and those whose
       errors an output could hide.

    `effort` bounds steps 2 and 3 when step 1 has already settled the verdict.
    """

    def __init__(
        self, observer: TargetRunner, predictions: Sequence[Prediction], effort: float, progress: Progress
    ) -> None:
        self.observer, self.reference, self.effort, self.progress = observer, observer.reference, effort, progress
        self.predictions = list(filter(is_testable, predictions))
        self.cutter = SubgraphBuilder(self.reference, observer.quirks)
        progress("status", "running the model")
        self.record = Record(whole=observer.observe_whole())
        self.locator = Locator(observer, self.cutter, self.record.whole)
        self._arbitrated: set[tuple[str, ...]] = set()

    def run(self) -> Record:
        try:
            self._investigate()
        except OutOfTimeError:
            self.record = replace(self.record, stopped_by="budget")
        except EffortSpentError:
            self.record = replace(self.record, stopped_by="effort")
        return self.record

    def _investigate(self) -> None:
        whole, parts = self.record.whole, [self.locator.scope]
        if isinstance(whole, Failed):
            self.reference.run()
            if self._is_refused_unread(whole):
                raise EffortSpentError
            parts = self._parts_to_search(whole)
            self._test_predictions(whole)
        if whole_passes := isinstance(whole, Passed) or whole.needs_a_guess:
            self.record = replace(self.record, workarounds=self._needed_workarounds(whole))
        is_untouched = not self.record.storage and not self.cutter.removed
        is_complete = True
        for part in parts:
            self.locator.scope = part
            outcome = self._search(whole if is_untouched else None, self.reference.samples)
            is_complete &= isinstance(outcome, Passed)
            if isinstance(outcome, Passed):
                self._look_closer(outcome, at_outputs=whole_passes or not self._is_settled)
        self.record = replace(self.record, is_complete=is_complete)

    @property
    def _is_settled(self) -> bool:
        faults = self.record.faults
        return bool(self.record.storage) or any(f.kind == "real" and not f.failure.needs_a_guess for f in faults)

    def _is_refused_unread(self, whole: Failed) -> bool:
        """Every cut has the model's header, so where the runtime refuses that, no node can be put to the test."""
        general = (p for p in self.predictions if p.rule.scope == "model" and p.rule.error_pattern)
        if whole.has_loaded or not any(explains(prediction, whole) for prediction in general):
            return False
        nodes, samples = self.locator.remaining(), self.reference.samples[:1]
        return all(fails_like(self.locator.test([node], samples), whole) for node in nodes[:1] + nodes[-1:])

    def _needed_workarounds(self, whole: Passed | Failed) -> dict[str, Failed]:
        case, needed = whole_model(self.reference), {}
        for name in whole.workarounds:
            without = self.observer.observe_with(case, [other for other in whole.workarounds if other != name])
            if isinstance(without, Failed) and not without.needs_a_guess:
                needed[name] = without
        return needed

    def _parts_to_search(self, whole: Failed) -> list[list[Node]]:
        """Where the runtime cannot read external weights, every cut must embed its own."""
        if any(p.rule.scope == "storage" for p in self.predictions) and (
            failure := failure_from_storage(self.locator, whole)
        ):
            parts = embeddable_parts(self.cutter)
            oversized = set(self.locator.scope).difference(*parts)
            self.cutter.removed |= oversized
            self.record = replace(self.record, storage=failure, oversized=tuple(sorted(oversized, key=_order)))
            return parts
        return [self.locator.scope]

    def _test_predictions(self, whole: Failed) -> None:
        causes: dict[Node, list[tuple[str, str]]] = defaultdict(list)
        for prediction in self.predictions:
            if prediction.node and not prediction.doubt and prediction.node.top not in self.cutter.removed:
                causes[prediction.node.top].append((prediction.rule.id, prediction.node.op))
        samples = self._one_sample_for_each_size(whole.sample)
        counts: Counter[tuple[str, str]] = Counter()
        first_few = []
        for node, own in causes.items():
            counts.update(own)
            first_few += [node] * any(counts[cause] <= _REPRESENTATIVES for cause in own)
        self.cutter.prefetch(first_few, samples)
        hits: Counter[tuple[str, str]] = Counter()
        misses: Counter[tuple[str, str]] = Counter()
        for count, (node, own) in enumerate(causes.items(), 1):
            if any(hits[cause] >= _REPRESENTATIVES for cause in own):
                self.cutter.removed.add(node)
            elif any(misses[cause] < _MAX_MISSES for cause in own):
                self.progress("status", f"testing finding {count} of {len(causes)}")
                (hits if self._fails_as_predicted(node, samples) else misses).update(own)
        if self._is_settled:
            self.locator.effort = self.effort

    def _one_sample_for_each_size(self, also: Sample | None = None) -> list[Sample]:
        by_size = {sample.shapes: sample for sample in reversed(self.reference.samples)}
        return [sample for sample in self.reference.samples if sample in (*by_size.values(), also)]

    def _fails_as_predicted(self, node: Node, samples: list[Sample]) -> bool:
        """A node that fails alone in another way may only be failing for being cut out, so it is left to the search."""
        failure = self.locator.test([node], samples)
        if not isinstance(failure, Failed) or self.locator.named_constant([node], failure) not in (None, node):
            return False
        if not best_explanation(self.predictions, Fault(node, (node,), failure), self._idle):
            return False
        self._take_out(Culprit(node, [node], failure))
        return True

    def _search(self, outcome: Observation | None, samples: list[Sample], watched: Sequence[Value] = ()) -> Observation:
        """Takes out one culprit after another, and returns how the rest does in the end."""
        for _ in range(_MAX_SEARCHES):
            if not (nodes := self.locator.remaining()):
                return outcome if isinstance(outcome, Passed) else Passed()
            outcome = outcome or self.locator.test(nodes, samples, watched)
            if not isinstance(outcome, Failed):
                return outcome
            if outcome.has_loaded and self.reference.problem:
                return Inconclusive("the cuts are fed with made-up values")
            if watched and outcome.effect != "wrong":
                return Inconclusive("the runtime does not return these inner values")
            self.progress("status", "searching for the node at fault")
            if not (culprit := self.locator.locate(outcome)):
                return outcome
            self._take_out(culprit)
            for lookalike in self.locator.lookalikes(culprit):
                self._take_out(lookalike)
            outcome = None
        raise EffortSpentError

    def _take_out(self, culprit: Culprit) -> None:
        fault = Fault(culprit.node, tuple(culprit.window), self._on_the_plainest_sample(culprit))
        prediction = best_explanation(self.predictions, fault, self._idle)
        if culprit.is_rounding:
            fault = replace(fault, node=culprit.window[-1], kind="rounding")
        elif self._is_disputed(culprit):
            if not prediction:
                self.reference.overrule({node.op for node in culprit.window})
                raise ReferenceOverruledError
            fault = replace(fault, kind="disputed")
        elif not prediction and self.cutter.distorts(culprit.window):
            fault = replace(fault, kind="distorted")
        if prediction and prediction.node and not culprit.is_rounding:
            fault = replace(fault, node=prediction.node.top)
        if self.reference.options.repro:
            samples = self.locator.samples_for(fault.failure)
            fault = replace(fault, case=self.cutter.cut(culprit.window, samples, is_kept=True))
        _log.debug("taking out %s %s: %s, %s", fault.node.op, fault.node.path, fault.failure.effect, fault.kind)
        self.cutter.removed.add(fault.node)
        self.record = replace(self.record, faults=(*self.record.faults, fault))

    def _on_the_plainest_sample(self, culprit: Culprit) -> Failed:
        """What first showed on a guessed range may happen on ordinary inputs too, unseen from the outputs."""
        if culprit.failure.needs_a_guess and not culprit.is_rounding:
            again = self.locator.test(culprit.window, self.reference.samples)
            if isinstance(again, Failed) and fails_like(again, culprit.failure):
                return again
        return culprit.failure

    def _is_disputed(self, culprit: Culprit) -> bool:
        """The evaluator is asked once for each pattern on which it backs ONNX Runtime."""
        ops = tuple(node.op for node in culprit.window)
        if ops in self._arbitrated or self.reference.runner.for_evaluator.issuperset(ops):
            return False
        if not (is_disputed := sides_with_target(self.locator, culprit)) and culprit.failure.effect == "wrong":
            self._arbitrated.add(ops)
        return is_disputed

    @cached_property
    def _idle(self) -> tuple[Graph, ...]:
        graph = self.reference.model.graph
        if not self.observer.executes:  # a builder takes every branch
            return ()
        self.reference.fetch(coverage.conditions(graph))
        return tuple(coverage.idle_bodies(graph, self.reference.samples))

    def _look_closer(self, outcome: Passed, *, at_outputs: bool) -> None:
        nodes = set(self.locator.scope) - self.cutter.removed
        self.record = replace(self.record, passed=self.record.passed | nodes, idle=self._idle)
        if not self.observer.executes or self.reference.problem:
            return
        suspects = [p.node for p in self.predictions if p.node and p.node.top in nodes]
        witnesses = {node: self._witnesses(node) for node in suspects}
        watched = list(dict.fromkeys(value for values in witnesses.values() for value in values))
        if at_outputs:
            self._watch(self._behind_the_outputs(outcome), self._one_sample_for_each_size())
        # Returning a value can keep the runtime from fusing its node, so those just after it are watched apart.
        right, ring = outcome.compared | self._watch(watched, self.reference.samples), watched
        for _ in range(_FUSION_REACH):
            ring = coverage.nearest_shown(coverage.following(ring), self._hidden)
            self._watch(ring, self.reference.samples)
        telling = {value for value in watched if value in right and self._could_have_been_wrong(value)}
        cleared = {node for node, values in witnesses.items() if values and telling.issuperset(values)}
        self.record = replace(self.record, cleared=self.record.cleared | cleared)

    def _behind_the_outputs(self, outcome: Passed) -> list[Value]:
        reference, watched, blind = self.reference, [], dict(self.record.blind)
        unguessed = [sample for sample in reference.samples if not sample.distribution.is_guess]
        for output in reference.model.graph.outputs:
            if output in reference.static or output.producer in self.cutter.removed:
                continue
            if output.producer and output.producer not in self.record.passed:
                continue
            response = coverage.response(output, reference.samples, reference.tolerance)
            if blindness := response.blindness if output in outcome.compared else "not compared":
                blind[output] = blindness
            # A large range may only flip an output from one saturated end to the other, which shows little.
            ordinary = coverage.response(output, unguessed, reference.tolerance)
            if blindness or ordinary.silent > _SILENT_SHARE or output in outcome.suspect:
                watched += coverage.behind(output, self._hidden, deep=bool(blindness) or ordinary.is_blind)
        self.record = replace(self.record, blind=blind)
        return watched

    def _watch(self, values: Iterable[Value], samples: list[Sample]) -> frozenset[Value]:
        """The values that came back right, once any culprits were taken out."""
        if not (inner := [value for value in values if not value.is_output]):
            return frozenset()
        self.progress("status", "looking at inner values")
        outcome = self._search(None, samples, inner)
        return outcome.compared if isinstance(outcome, Passed) else frozenset()

    @cached_property
    def _hidden(self) -> set[Value]:
        """The values that a runtime cannot be asked for, or that would mean nothing."""
        written = (value for node in self.reference.model.graph.nodes for value in node.writes)
        known = self.reference.plan.first.type
        unfit = {value for value in written if self.observer.cannot_show(value) or known(value).kind != "tensor"}
        return unfit | self.reference.static | self.reference.random

    def _witnesses(self, node: Node) -> list[Value]:
        """The values of the main graph that show the node's own output. None show one inside a subgraph's course."""
        values = [value for value in node.writes if value.is_used]
        while (owner := node.graph.owner) and node.graph not in self._idle and owner.op not in ("Loop", "Scan"):
            passed_on = dict(zip(node.graph.outputs, owner.outputs, strict=False))
            if not all(passed_on.get(value) for value in values):
                return []
            node, values = owner, [outer for value in values if (outer := passed_on[value])]
        return [] if node.graph.owner else coverage.nearest_shown(values, self._hidden)

    def _could_have_been_wrong(self, value: Value) -> bool:
        reference = self.reference
        return (
            value in reference.static or not coverage.response(value, reference.samples, reference.tolerance).is_blind
        )


def _order(node: Node) -> int:
    return node.order
