"""What a report shows beyond the results, as plain values. `compatlint.pipeline.report_context` gathers them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from compatlint.results import NodeRef


@dataclass(frozen=True, kw_only=True)
class DiagramNode:
    """A node as it appears in the HTML report's drawing of a graph."""

    path: str
    name: str
    op: str
    result: str  # the type of its first output
    sources: tuple[str, ...]  # the paths of the nodes in the sketch that it reads from


Diagram = tuple[DiagramNode, ...]  # the nodes around a finding, in topological order


@dataclass(frozen=True, kw_only=True)
class ReportContext:
    """Optional extras for a report: graph drawings and rule descriptions.

    Without them, a report has no drawings and describes each rule by its title.
    """

    diagrams: Mapping[tuple[str, NodeRef], Diagram] = field(default_factory=dict)  # by model and central node
    descriptions: Mapping[str, str] = field(default_factory=dict)  # by rule
