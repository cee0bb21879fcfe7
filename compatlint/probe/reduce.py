"""Finds the nodes behind a failure, by running less and less of the model."""

from __future__ import annotations

import logging
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from compatlint.inputs.samples import Sample
from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.probe.observations import Failed, Inconclusive, Observation, Passed, fails_like
from compatlint.probe.run import TargetRunner
from compatlint.probe.subgraphs import SubgraphBuilder

_log = logging.getLogger(__name__)
MAX_PATTERN = 24  # a longer run of nodes is not shrunk node by node
_DRIFT = 0.05


@dataclass(frozen=True, eq=False)
class Culprit:
    """`window` is the smallest set of nodes found to fail together, and `node` the one to name."""

    node: Node
    window: list[Node]
    failure: Failed
    is_rounding: bool = False


class EffortSpentError(Exception):
    """The next run would take the search past the effort that it was allowed."""


class Locator:
    """Tests parts of a model, and narrows a failure down to the nodes that cause it.

    It handles a node that fails alone, nodes that fail only together, and a node that merely trips over an earlier
    one's wrong output. `effort` is what it may still spend. That is counted in work and not in time, so that a busy
    machine gives the same report.
    """

    def __init__(self, observer: TargetRunner, cutter: SubgraphBuilder, whole: Passed | Failed) -> None:
        self.observer, self.cutter, self.reference, self.whole = observer, cutter, observer.reference, whole
        self.scope = cutter.model.graph.nodes
        self.effort = math.inf

    def remaining(self) -> list[Node]:
        return [n for n in self.scope if n not in self.cutter.removed and n.op != "Constant"]

    def test(self, nodes: list[Node], samples: Sequence[Sample], watched: Iterable[Value] = ()) -> Observation:
        if not nodes:
            return Inconclusive("there are no nodes to run")
        self._spend(nodes, samples)
        if not (case := self.cutter.cut(nodes, samples, watched=watched)):
            return Inconclusive("a value at the edge of the cut cannot be had")
        observation = self.observer.observe(case)
        if isinstance(observation, Failed) and self._whole_got_past(observation):
            return Inconclusive("the cut fails where the whole model does not")
        return observation

    def _spend(self, nodes: list[Node], samples: Sequence[Sample]) -> None:
        """A unit is about a second on a laptop."""
        if math.isfinite(self.effort):
            weights = {value for node in nodes for value in node.reads if value.is_constant}
            stored = sum(math.prod(self.reference.plan.first.type(value).sizes or ()) for value in weights)
            made = sum(math.prod(s.shapes.type(v).sizes or ()) for s in samples for node in nodes for v in node.writes)
            self.effort -= 0.02 + 5e-4 * len(nodes) + 2e-8 * stored + 1e-8 * made
            if self.effort < 0:
                raise EffortSpentError

    def _whole_got_past(self, failure: Failed) -> bool:
        whole = self.whole
        if failure.effect == "wrong":
            return False
        if failure.sample:
            return failure.sample in (whole.samples if isinstance(whole, Passed) else whole.ran)
        return isinstance(whole, Passed) or (whole.has_loaded and not failure.has_loaded)

    def samples_for(self, failure: Failed) -> list[Sample]:
        """The one that failed, after the first: a runtime may go wrong only on its second call."""
        return list(dict.fromkeys(self.reference.samples[:1] + ([failure.sample] if failure.sample else [])))

    def locate(self, failure: Failed, among: list[Node] | None = None) -> Culprit | None:
        """Bisects for the shortest run of nodes that fails in the same way, then drops those that play no part."""
        samples = self.samples_for(failure)
        seen: dict[tuple[Node, ...], Observation] = {}

        def fails(nodes: list[Node]) -> bool:
            if tuple(nodes) not in seen:
                _log.debug("trying %d nodes, from %s to %s", len(nodes), _label(nodes[0]), _label(nodes[-1]))
                seen[tuple(nodes)] = self.test(nodes, samples)
            return fails_like(seen[tuple(nodes)], failure)

        self.reference.prefetch(samples)
        if not (window := self._window(failure, among or self.remaining(), fails)):
            _log.debug("no part of the model fails in this way")
            return None
        own = seen[tuple(window)]
        assert isinstance(own, Failed)
        # A node that refuses its input may only be the first to notice that an earlier one got it wrong.
        earlier = self.test(window[:-1], samples) if failure.effect != "wrong" else None
        if isinstance(earlier, Failed) and earlier.effect == "wrong":
            cause = self.locate(earlier, window[:-1])
            if cause and not cause.is_rounding:
                return cause
        blamed = self._blame(window, own)
        window = [blamed] if self.cutter.is_static(blamed) else window
        _log.debug("blaming %s, among %d nodes", _label(blamed), len(window))
        return Culprit(blamed, window, own, self._is_rounding(window, own))

    def _window(self, failure: Failed, nodes: list[Node], fails: Callable[[list[Node]], bool]) -> list[Node] | None:
        if failure.effect == "wrong":  # a static node shows no values of its own; cuts bring it along
            nodes = [node for node in nodes if not self.cutter.is_static(node)] or nodes
            if failure.value and failure.value.producer in nodes and not failure.value.is_output:
                nodes = nodes[: nodes.index(failure.value.producer) + 1]
        elif len(named := [node for node in nodes if is_named(node, failure)]) == 1 and fails(named):
            return named
        good, bad = 0, len(nodes)
        while bad - good > 1:
            middle = (good + bad) // 2
            good, bad = (good, middle) if fails(nodes[:middle]) else (middle, bad)
        if not nodes or not fails(nodes[:bad]):
            return None
        window = next(candidate for candidate in self._widening(nodes[:bad]) if fails(candidate))
        if len(window) <= MAX_PATTERN:
            for node in window[:-1]:
                if fails(smaller := [other for other in window if other is not node]):
                    window = smaller
        return window

    def _widening(self, prefix: list[Node]) -> Iterator[list[Node]]:
        """The last node with more and more of its ancestors, and at last with its other predecessors too."""
        depth, size = 0, 0
        while len(window := self._ancestry(prefix[-1], depth)) > size:
            yield window
            depth, size = 2 * depth or 1, len(window)
        size = 2
        while size < len(prefix):
            yield prefix[-size:]
            size *= 2
        yield prefix

    def _ancestry(self, node: Node, depth: int) -> list[Node]:
        found, layer = {node}, {node}
        for _ in range(depth):
            sources = {v.producer for n in layer for v in n.reads if v.producer and v not in self.cutter.static}
            layer = sources - found - self.cutter.removed
            found |= layer
        return sorted(found, key=lambda n: n.order)

    def named_constant(self, window: list[Node], failure: Failed) -> Node | None:
        """The fault may lie in a constant or a shape that the window merely brings along."""
        brought = (node for node in self.cutter.with_constants(window) if self.cutter.is_static(node))
        return next((node for node in brought if failure.effect == "load" and is_named(node, failure)), None)

    def _blame(self, window: list[Node], failure: Failed) -> Node:
        """Of nodes that fail only together, the last merely shows what an earlier one set up."""
        last = window[-1]
        if named := self.named_constant(window, failure):
            return named
        if len(window) > MAX_PATTERN:
            return failure.value.producer if failure.value and failure.value.producer else last
        if failure.right and failure.effect == "wrong":
            return last
        feeders = [node for node in window if any(value.producer is node for value in last.reads)]
        return feeders[-1] if feeders else last

    def _is_rounding(self, window: list[Node], failure: Failed) -> bool:
        """True for a step function that is right on exact inputs, for ties, and for drift on a guessed range."""
        last = window[-1]
        if not failure.sample or failure.error is None:
            return False
        if len(window) > MAX_PATTERN and failure.needs_a_guess and failure.error < _DRIFT:
            return True
        if last.op not in operators.STEP_FUNCTIONS:
            return False
        if len(window) > 1:
            return isinstance(self.test([last], self.samples_for(failure)), Passed)
        if last.op != "TopK" or failure.value is not last.outputs[-1]:
            return False
        scores, kept = (failure.sample.array(value) for value in (last.reads[0], last.writes[-1]))
        if scores is None or kept is None:
            return False
        axis = last.attribute("axis")
        ranked = np.sort(np.moveaxis(scores, axis, -1))[..., :: -1 if last.attribute("largest", 1) else 1]
        contested = ranked[..., : kept.shape[axis] + 1]  # a tie further down decides nothing
        return bool((contested[..., 1:] == contested[..., :-1]).any())

    def lookalikes(self, culprit: Culprit) -> Iterator[Culprit]:
        """Tests the same pattern wherever else it occurs, which saves a search for each."""
        last, ops = culprit.window[-1], [node.op for node in culprit.window]
        if len(ops) > MAX_PATTERN or culprit.is_rounding:
            return
        alike = [n for n in self.remaining() if n.op == last.op and n.proto.attribute == last.proto.attribute]
        windows = [w for w in (self._matching(culprit.window, node) for node in alike) if [n.op for n in w] == ops]
        samples = self.samples_for(culprit.failure)
        self.cutter.prefetch((node for window in windows for node in window), samples)
        for window in windows:
            observation = self.test(window, samples) if self.cutter.removed.isdisjoint(window) else None
            if isinstance(observation, Failed) and fails_like(observation, culprit.failure):
                yield Culprit(window[culprit.window.index(culprit.node)], window, observation)

    def _matching(self, pattern: list[Node], last: Node) -> list[Node]:
        twins = {pattern[-1]: last}
        for node in reversed(pattern):
            for ours, theirs in zip(node.inputs, twins[node].inputs if node in twins else (), strict=False):
                source = theirs and theirs.producer
                if ours and ours.producer in pattern and source and source not in self.cutter.removed:
                    twins[ours.producer] = source
        return [twins[node] for node in pattern if node in twins]


def is_named(node: Node, failure: Failed) -> bool:
    """Whether the runtime's own message mentions the node."""
    names = [node.name, *(str(value.name) for value in node.writes)]
    message = failure.message
    return any(re.search(rf"""[!('"]{re.escape(name)}[)'"]""", message) for name in names if name and name in message)


def _label(node: Node) -> str:
    return f"{node.op} {node.name or node.path!r}"
