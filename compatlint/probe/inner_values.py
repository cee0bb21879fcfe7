"""Compares inner values after a run has passed: those of predicted nodes, and those that an output could hide."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from compatlint.inputs.samples import Sample
from compatlint.model.graph import Node, Value
from compatlint.numerics import tolerances
from compatlint.numerics.sensitivity import UnseenReason
from compatlint.probe import coverage
from compatlint.probe.observations import Passed
from compatlint.probe.run import TargetRunner
from compatlint.probe.search import FaultSearch
from compatlint.progress import Progress

_FUSION_REACH = 2  # runtimes fuse a layer with up to two nodes after it, such as a bias and an activation


@dataclass(frozen=True)
class InnerValueCheck:
    """Runs the nodes of `scope` again with further outputs. Any fault that this shows goes to `search`."""

    runner: TargetRunner
    search: FaultSearch
    scope: list[Node]
    progress: Progress

    def check_outputs(self, outcome: Passed) -> tuple[dict[Value, UnseenReason], set[Value]]:
        """Looks behind the outputs that could hide a fault.

        Returns the outputs that could show none, and the inner values that were right and could have been wrong.
        """
        reference, watched, unseen_outputs = self.runner.reference, [], {}
        unguessed = [sample for sample in reference.samples if not sample.is_guess]
        passed = set(self.scope) - self.search.builder.removed
        for output in reference.model.graph.outputs:
            if output in reference.static or (output.producer and output.producer not in passed):
                continue
            reason = reference.response(output, reference.samples).unseen_reason
            if reason := reason if output in outcome.compared else "not compared":
                unseen_outputs[output] = reason
            # A large range may only flip an output from one saturated end to the other, which shows little.
            ordinary = reference.response(output, unguessed)
            if reason or ordinary.silent > tolerances.SILENT_SHARE or output in outcome.suspect:
                watched += coverage.behind(output, self._hidden, deep=bool(reason) or ordinary.is_unresponsive)
        right = self._watch(watched, coverage.one_for_each_size(unguessed))
        return unseen_outputs, set(filter(self._could_have_been_wrong, right.intersection(watched)))

    def check_nodes(self, nodes: Iterable[Node], outcome: Passed) -> set[Node]:
        """Returns those of the nodes whose own output was right, and could have been wrong."""
        samples = self.runner.reference.samples
        showing = {node: self._values_showing(node) for node in nodes}
        watched = list(dict.fromkeys(value for values in showing.values() for value in values))
        right, following = outcome.compared | self._watch(watched, samples), watched
        # Returning a value can keep the runtime from fusing its node, so those just after it are watched apart.
        for _ in range(_FUSION_REACH):
            following = coverage.nearest_shown(coverage.following(following), self._hidden)
            self._watch(following, samples)
        responsive = {value for value in watched if value in right and self._could_have_been_wrong(value)}
        return {node for node, values in showing.items() if values and responsive.issuperset(values)}

    def _watch(self, values: Iterable[Value], samples: Sequence[Sample]) -> frozenset[Value]:
        """Returns the values that came back right, once any culprits were taken out."""
        if not (inner := [value for value in values if not value.is_output]):
            return frozenset()
        self.progress("status", "looking at inner values")
        outcome = self.search.search(self.scope, samples, inner)
        return outcome.compared if isinstance(outcome, Passed) else frozenset()

    @cached_property
    def _hidden(self) -> set[Value]:
        """The values that a runtime cannot be asked for, or that would mean nothing."""
        reference = self.runner.reference
        written = (value for node in reference.model.graph.nodes for value in node.writes)
        known = reference.plan.first.type
        unfit = {value for value in written if self.runner.cannot_show(value) or known(value).kind != "tensor"}
        return unfit | reference.static | reference.random

    def _values_showing(self, node: Node) -> list[Value]:
        """Returns the values of the main graph that show the node's output. A node in mid-branch has none."""
        values = [value for value in node.writes if value.is_used]
        while (
            (owner := node.graph.owner)
            and node.graph not in self.search.unexecuted
            and owner.op not in ("Loop", "Scan")
        ):
            passed_on = dict(zip(node.graph.outputs, owner.outputs, strict=False))
            if not all(passed_on.get(value) for value in values):
                return []
            node, values = owner, [outer for value in values if (outer := passed_on[value])]
        return [] if node.graph.owner else coverage.nearest_shown(values, self._hidden)

    def _could_have_been_wrong(self, value: Value) -> bool:
        reference = self.runner.reference
        return value in reference.static or not reference.response(value, reference.samples).is_unresponsive
