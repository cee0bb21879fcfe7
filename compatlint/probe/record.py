"""The outcome of an investigation, as plain values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from compatlint.model.graph import Graph, Node, Value
from compatlint.numerics.sensitivity import UnseenReason
from compatlint.predict.engine import Prediction
from compatlint.probe.observations import Failed, Passed
from compatlint.probe.subgraphs import ProbeCase

Unfinished = Literal["budget", "effort", "header", "unlocated", "inconclusive"]
"""Why part of the model was not shown to pass: the time or the effort ran out, the runtime refuses the model's header,
what is left fails and no node could be blamed, or the run of what is left showed nothing."""


@dataclass(frozen=True, eq=False)
class Fault:
    """A failure that the nodes of `subgraph` show on their own. `node` is the one that was taken out for it.

    `is_artifact` is set if the failure may come from the way in which the subgraph was fed, and `is_unproved` if it may
    come from rounding that cannot be observed. `remark` says who agrees with whom, where onnx's evaluator differs too.
    """

    node: Node
    subgraph: tuple[Node, ...]
    failure: Failed
    is_artifact: bool = False
    triggered: frozenset[Prediction] = frozenset()  # those of its predictions whose trigger the failing sample brought
    is_unproved: bool = False
    remark: str | None = None
    case: ProbeCase | None = None  # kept for --repro


@dataclass(frozen=True, kw_only=True)
class Record:
    """What the runs of one model on one target showed.

    `passed` holds the nodes of the main graph that were part of a run in which nothing went wrong.
    `cleared` holds those, at any depth, whose own output was right in such a run, and could have been wrong.
    `unexecuted` holds the branches and loop bodies that were not seen to run, and `unseen_outputs` the outputs that
    could not have shown a fault. `seen_behind` holds the inner values that were compared in place of an output.
    """

    whole: Passed | Failed
    faults: tuple[Fault, ...] = ()
    storage: Failed | None = None
    passed: frozenset[Node] = frozenset()
    cleared: frozenset[Node] = frozenset()
    unexecuted: tuple[Graph, ...] = ()
    unseen_outputs: Mapping[Value, UnseenReason] = field(default_factory=dict)
    seen_behind: frozenset[Value] = frozenset()
    workarounds: Mapping[str, Failed] = field(default_factory=dict)  # each needed one, and what happens without it
    triggered: Mapping[Prediction, Failed] = field(default_factory=dict)  # shown by feeding the node its trigger
    oversized: tuple[Node, ...] = ()
    unfinished: Unfinished | None = None

    @property
    def real_faults(self) -> list[Fault]:
        """The faults that are the target's."""
        return [fault for fault in self.faults if not fault.is_artifact]
