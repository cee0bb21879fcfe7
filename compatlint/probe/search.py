"""Finds the nodes behind a failure that no rule explains."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from compatlint.model.graph import Node
from compatlint.probe.bench import Bench, Outcome
from compatlint.probe.cut import Cutter

_MAX_SHRINK = 24
# A last-digit difference in the input of one of these can change its output altogether.
_STEPPED = {
    "ArgMax", "ArgMin", "Cast", "Ceil", "DynamicQuantizeLinear", "Equal", "Floor", "Greater", "GreaterOrEqual",
    "Hardmax", "Less", "LessOrEqual", "NonMaxSuppression", "QuantizeLinear", "Round", "Sign", "TopK",
}  # fmt: skip


@dataclass(eq=False)
class Culprit:
    """`window` is the smallest set of nodes found to fail together, and `node` the one to name."""

    node: Node
    window: list[Node]
    outcome: Outcome
    is_rounding: bool = False


class Search:
    def __init__(self, bench: Bench, cutter: Cutter) -> None:
        self.bench, self.cutter = bench, cutter
        self.scope = cutter.model.graph.nodes

    def remaining(self) -> list[Node]:
        return [n for n in self.scope if n not in self.cutter.removed and n.op != "Constant"]

    def test(self, nodes: list[Node]) -> Outcome | None:
        specimen = self.cutter.cut(nodes) if nodes else None
        return self.bench.attempt(specimen) if specimen else None

    def locate(self, failed: Outcome, among: list[Node] | None = None) -> Culprit | None:
        """Bisects for the shortest run of nodes that fails in the same way, then drops those that play no part."""
        outcomes: dict[tuple[Node, ...], Outcome | None] = {}

        def fails(nodes: list[Node]) -> bool:
            if tuple(nodes) not in outcomes:
                outcomes[tuple(nodes)] = self.test(nodes)
            outcome = outcomes[tuple(nodes)]
            return outcome is not None and outcome.signature == failed.signature

        nodes = among or self.remaining()
        if failed.signature == "wrong":  # a static node shows no values of its own; cuts bring it along
            nodes = [node for node in nodes if not self.cutter.is_static(node)] or nodes
        assert failed.failure
        named = (
            [node for node in nodes if _is_named(node, failed.failure.words)]
            if failed.failure.effect != "wrong"
            else []
        )
        window = [named[0]] if len(named) == 1 and fails(named) else None
        if window is None:
            good, bad = 0, len(nodes)
            while bad - good > 1:
                middle = (good + bad) // 2
                good, bad = (good, middle) if fails(nodes[:middle]) else (middle, bad)
            if not fails(nodes[:bad]):
                return None
            window = self._narrow(nodes[:bad], fails)
        outcome = outcomes[tuple(window)]
        assert outcome
        # A node that refuses its input may only be the first to notice that an earlier one got it wrong.
        if failed.signature != "wrong" and (earlier := self.test(window[:-1])) and earlier.signature == "wrong":
            cause = self.locate(earlier, window[:-1])
            if cause and not cause.is_rounding:
                return cause
        blamed = self._blame(window, outcome)
        window = [blamed] if self.cutter.is_static(blamed) else window
        return Culprit(blamed, window, outcome, self._is_rounding(window, outcome))

    def _narrow(self, prefix: list[Node], fails: Callable[[list[Node]], bool]) -> list[Node]:
        window = next(candidate for candidate in self._widening(prefix) if fails(candidate))
        if len(window) <= _MAX_SHRINK:
            for node in window[:-1]:
                if fails(smaller := [other for other in window if other is not node]):
                    window = smaller
        return window

    def _widening(self, prefix: list[Node]) -> Iterator[list[Node]]:
        """The last node with more and more of its ancestors, and at last with its other predecessors too."""
        depth, size = 0, 0
        while len(window := self.ancestry(prefix[-1], depth)) > size:
            yield window
            depth, size = 2 * depth or 1, len(window)
        size = 2
        while size < len(prefix):
            yield prefix[-size:]
            size *= 2
        yield prefix

    def ancestry(self, node: Node, depth: int) -> list[Node]:
        found, layer = {node}, {node}
        for _ in range(depth):
            sources = {v.producer for n in layer for v in n.reads if v.producer and v not in self.cutter.static}
            layer = sources - found - self.cutter.removed
            found |= layer
        return sorted(found, key=lambda n: n.order)

    def _blame(self, window: list[Node], outcome: Outcome) -> Node:
        """Of nodes that fail only together, the last merely shows what an earlier one set up."""
        last = window[-1]
        assert outcome.failure
        # The fault may lie in a constant or a shape that the window merely brings along.
        brought = [node for node in self.cutter.with_constants(window) if self.cutter.is_static(node)]
        if outcome.failure.effect == "load" and (named := [n for n in brought if _is_named(n, outcome.failure.words)]):
            return named[0]
        if len(window) > _MAX_SHRINK:
            wrong = (n for n in window for v in n.writes if outcome.failure.words.startswith(f"{v.name!r} "))
            return next(wrong, last)
        if outcome.failure.trial and outcome.signature == "wrong":
            return last
        feeders = [node for node in window if any(value.producer is node for value in last.reads)]
        return feeders[-1] if feeders else last

    def _is_rounding(self, window: list[Node], outcome: Outcome) -> bool:
        """True for a step function that is right on exact inputs, and for ties, which may break either way."""
        last = window[-1]
        if outcome.signature != "wrong" or last.op not in _STEPPED:
            return False
        if len(window) > 1:
            alone = self.test([last])
            return alone is not None and not alone.failure
        assert outcome.failure
        if last.op != "TopK" or not outcome.failure.words.startswith(f"{last.writes[-1].name!r} differs"):
            return False
        self.bench.reference.fetch(last.reads[:1])
        file = self.bench.reference.trials[outcome.failure.trial].files.get(last.reads[0])
        axis = last.attribute("axis")
        return file is not None and bool((np.diff(np.sort(np.load(file), axis), axis=axis) == 0).any())

    def lookalikes(self, culprit: Culprit) -> Iterator[Culprit]:
        """Tests the same pattern wherever else it occurs, which saves a search for each."""
        last, ops = culprit.window[-1], [node.op for node in culprit.window]
        if len(ops) > _MAX_SHRINK or culprit.is_rounding:
            return
        for node in self.remaining():
            if node.op == last.op and node.proto.attribute == last.proto.attribute and node not in self.cutter.removed:
                window = self._matching(culprit.window, node)
                outcome = self.test(window) if [n.op for n in window] == ops else None
                if outcome and outcome.signature == culprit.outcome.signature:
                    yield Culprit(window[culprit.window.index(culprit.node)], window, outcome)

    def _matching(self, pattern: list[Node], last: Node) -> list[Node]:
        twins = {pattern[-1]: last}
        for node in reversed(pattern):
            for ours, theirs in zip(node.inputs, twins[node].inputs if node in twins else (), strict=False):
                source = theirs and theirs.producer
                if ours and ours.producer in pattern and source and source not in self.cutter.removed:
                    twins[ours.producer] = source
        return [twins[node] for node in pattern if node in twins]


def _is_named(node: Node, words: str) -> bool:
    names = [node.name, *(str(value.name) for value in node.writes)]
    return any(re.search(rf"""[!('"]{re.escape(name)}[)'"]""", words) for name in names if name and name in words)
