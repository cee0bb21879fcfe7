"""Gathers what some reports show beyond the results: the graph around each finding, and what the rules say."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from compatlint.errors import CompatlintError
from compatlint.report import wording
from compatlint.report.causes import groups
from compatlint.report.context import Diagram, DiagramNode, ReportContext
from compatlint.results import NodeRef, Result

if TYPE_CHECKING:
    from compatlint.model.graph import Node
    from compatlint.model.shapes.inference import Shapes

_REACH, _MAX_NODES, _MAX_PER_STEP = 2, 12, 3


def report_context_for(form: str, results: Sequence[Result]) -> ReportContext:
    """Gathers only what the format `form` shows, since a diagram costs reading its model again."""
    if form == "html":
        models = wording.by_model(results)
        return ReportContext(diagrams={(m, node): diagram for m, same in models for node, diagram in _diagrams(same)})
    if form == "sarif":
        from compatlint.predict.rulebook import all_rules

        return ReportContext(descriptions={name: loaded.rule.why.strip() for name, loaded in all_rules().items()})
    return ReportContext()


def _diagrams(same_model: Sequence[Result]) -> Iterator[tuple[NodeRef, Diagram]]:
    """One for each cause, at the sizes that its finding quotes."""
    from compatlint.model.graph import InvalidModelError
    from compatlint.model.identity import node_ref
    from compatlint.model.io.load import load
    from compatlint.model.shapes.inference import Shapes

    causes = (group.first for result in same_model for group in groups(result.findings, verbose=True))
    centres = {finding.node for finding in causes if finding.node}
    if not centres:
        return
    sizes = {repr(each_size): each_size for result in same_model for each_size in result.shapes}.values()
    try:
        model = load(Path(same_model[0].model))
        tried = [Shapes(model, each_size) for each_size in sizes] or [Shapes(model, None)]
    except (CompatlintError, InvalidModelError):
        return
    nodes = {(node.path, node.name): node for node in model.nodes}
    for centre in centres:
        # After --fix --in-place the file holds another graph, whose nodes do not match.
        if node := nodes.get((centre.path, centre.name)):
            shapes = next((each for each in tried if node_ref(node, each).signature == centre.signature), tried[0])
            yield centre, _diagram(node, shapes)


def _diagram(centre: Node, shapes: Shapes) -> Diagram:
    nodes = _neighbourhood(centre)
    return tuple(
        DiagramNode(
            path=node.path,
            name=node.name,
            op=node.op,
            result=str(shapes.type(next(iter(node.writes), None))),
            sources=tuple(source.path for source in _sources(node) if source in nodes[:index]),
        )
        for index, node in enumerate(nodes)
    )


def _sources(node: Node) -> list[Node]:
    return list(dict.fromkeys(value.producer for value in node.reads if value.producer and not value.is_constant))


def _neighbourhood(centre: Node) -> list[Node]:
    found, above, below = [centre], [centre], [centre]
    for _ in range(_REACH):
        above = [source for node in above for source in _sources(node)][:_MAX_PER_STEP]
        below = [reader for node in below for value in node.writes for reader in value.readers][:_MAX_PER_STEP]
        found += above + below
    return sorted(list(dict.fromkeys(found))[:_MAX_NODES], key=lambda node: node.order)
