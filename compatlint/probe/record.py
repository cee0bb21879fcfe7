"""All that an investigation saw, as plain values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from compatlint.model.graph import Graph, Node, Value
from compatlint.probe.coverage import Blindness
from compatlint.probe.observations import Failed, Passed
from compatlint.probe.subgraphs import ProbeCase


@dataclass(frozen=True, eq=False)
class Fault:
    """A failure that the nodes of `window` show on their own. `node` is the one that was taken out for it.

    | Kind | Meaning |
    | --- | --- |
    | `real` | The target is at fault. |
    | `rounding` | The difference is one of last digits, or of ties. |
    | `disputed` | onnx's evaluator agrees with the target, and ONNX Runtime with a rule. |
    | `distorted` | It may come from the way in which the cut was fed. |
    """

    node: Node
    window: tuple[Node, ...]
    failure: Failed
    kind: Literal["real", "rounding", "disputed", "distorted"] = "real"
    case: ProbeCase | None = None  # kept for --repro


@dataclass(frozen=True, kw_only=True)
class Record:
    """`passed` holds the nodes of the main graph that were part of a run in which nothing went wrong.

    `cleared` holds those, at any depth, whose own output was right in such a run, and could have been wrong.
    `is_complete` says that the model passes once the faults are taken out.
    """

    whole: Passed | Failed
    faults: tuple[Fault, ...] = ()
    storage: Failed | None = None
    is_complete: bool = False
    passed: frozenset[Node] = frozenset()
    cleared: frozenset[Node] = frozenset()
    idle: tuple[Graph, ...] = ()
    blind: Mapping[Value, Blindness] = field(default_factory=dict)
    workarounds: Mapping[str, Failed] = field(default_factory=dict)  # each needed one, and what happens without it
    oversized: tuple[Node, ...] = ()
    stopped_by: Literal["budget", "effort"] | None = None
