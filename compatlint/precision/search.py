"""Searches for a small set of layers that, kept in FP32, lets the simulation pass."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from compatlint.model.graph import Node
from compatlint.numerics.drift import Reading
from compatlint.precision.simulation import Run, Simulator

# The search is limited by its work, so that a model gets the same answer anywhere, unless the budget is short.
_SHARE_OF_BUDGET = 0.4
_ELEMENTS_FOR_TRIALS = 2**30
_TRIALS = range(8, 100)

Group = frozenset[Node]
"""Layers that are kept in FP32 together."""


def union(groups: Iterable[Group]) -> Group:
    """Returns all the layers of the groups."""
    return frozenset[Node]().union(*groups)


@dataclass(frozen=True)
class Cure:
    """The layers to keep in FP32, and the worst measure that is then left. If `is_minimal`, each layer is needed."""

    layers: list[Node]
    worst: Reading
    is_minimal: bool


class LayerSearch:
    """Simulates the samples of the `failing` runs again, with different layers in FP32.

    A set of layers passes if no error is above `largest_error`, and the drift is within its limits or `allows_drift`.
    """

    def __init__(self, simulator: Simulator, failing: list[Run], largest_error: float) -> None:
        self.simulator, self.samples = simulator, [run.sample for run in failing]
        self.largest_error, self.allows_drift = largest_error, False
        self._runs: dict[Group, list[Run]] = {Group(): failing}
        self._time = simulator.reference.runner.budget.share(_SHARE_OF_BUDGET)
        values = {value for node in simulator.layers.all for value in node.reads}
        elements = sum(math.prod(sample.shapes.type(value).sizes or ()) for sample in self.samples for value in values)
        self._trials = min(max(_ELEMENTS_FOR_TRIALS // max(elements, 1), _TRIALS.start), _TRIALS.stop)

    def passes(self, groups: Sequence[Group]) -> bool:
        """Returns whether the simulation passes with these layers in FP32."""
        return all(
            run.largest_error <= self.largest_error and (self.allows_drift or run.excess <= 1)
            for run in self._runs_with(groups)
        )

    def grown(self, groups: list[Group], ranked: list[Node]) -> list[Group]:
        """Adds layers in the given order until the simulation passes.

        Each comes with its neighbours, which would otherwise round its inputs and outputs again.
        """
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
        """Removes the groups that are not needed, for as long as trials are left.

        It first tries all groups that consist of the same operators at once, and then halves, quarters and so on.
        """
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

    def cure(self, groups: list[Group]) -> Cure | None:
        """Removes the single layers that are not needed, and returns the rest. Returns None if they do not pass."""
        singles = self.shrunk([frozenset([node]) for node in sorted(union(groups), key=lambda node: node.order)])
        if not self.passes(singles):
            return None
        _, drift = max(self._runs_with(singles), key=lambda run: run.excess).worst
        return Cure([node for single in singles for node in single], drift.worst, self._has_trials)

    def _runs_with(self, groups: Sequence[Group]) -> list[Run]:
        if (kept := union(groups)) not in self._runs:
            self._runs[kept] = self.simulator.run(self.samples, kept)
        return self._runs[kept]

    def _without(self, groups: list[Group], dropped: list[Group]) -> list[Group]:
        if not self._has_trials:
            return groups
        fewer = [group for group in groups if group not in dropped]
        return fewer if self.passes(fewer) else groups

    @property
    def _has_trials(self) -> bool:
        return len(self._runs) <= self._trials and self._time.left > 0
