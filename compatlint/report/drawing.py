"""Draws the nodes around a finding as inline SVG."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from html import escape

from compatlint.model.graph import Node
from compatlint.model.shapes import Shapes
from compatlint.report.wording import plain, shorten

_REACH, _MAX_NODES, _MAX_PER_STEP = 2, 12, 3
_WIDTH, _HEIGHT, _GAP_X, _GAP_Y = 150, 52, 16, 22


def draw(centre: Node, marked: Collection[str], shapes: Shapes) -> str:
    """The nodes whose paths are in `marked` stand out."""
    nodes = _neighbourhood(centre)
    depth: dict[Node, int] = {}
    rows: dict[int, list[Node]] = defaultdict(list)
    for node in nodes:
        depth[node] = 1 + max((depth[source] for source in _sources(node) if source in depth), default=-1)
        rows[depth[node]].append(node)
    width = max(map(len, rows.values())) * (_WIDTH + _GAP_X)
    places = {
        node: (width / 2 + (k - (len(row) - 1) / 2) * (_WIDTH + _GAP_X), 2 + level * (_HEIGHT + _GAP_Y))
        for level, row in rows.items()
        for k, node in enumerate(row)
    }
    edges = [_edge(places[source], places[node]) for node in nodes for source in _sources(node) if source in places]
    boxes = [_box(node, *places[node], node.path in marked, shapes) for node in nodes]
    height = len(rows) * (_HEIGHT + _GAP_Y) - _GAP_Y + 4
    return (
        f'<svg role="img" aria-label="The graph around the node" viewBox="0 0 {width} {height}" width="{width}">'
        f"{''.join(edges + boxes)}</svg>"
    )


def _sources(node: Node) -> list[Node]:
    return [v.producer for v in node.reads if v.producer and v.producer.op != "Constant"]


def _neighbourhood(centre: Node) -> list[Node]:
    found, above, below = [centre], [centre], [centre]
    for _ in range(_REACH):
        above = [source for node in above for source in _sources(node)][:_MAX_PER_STEP]
        below = [reader for node in below for value in node.writes for reader in value.readers][:_MAX_PER_STEP]
        found += above + below
    return sorted(list(dict.fromkeys(found))[:_MAX_NODES], key=lambda node: node.order)


def _edge(start: tuple[float, float], end: tuple[float, float]) -> str:
    (x1, y1), (x2, y2) = (start[0], start[1] + _HEIGHT), end
    bow = _WIDTH * 0.7 if x1 == x2 and y2 - y1 > _GAP_Y else 0  # around the boxes in between
    return f'<path d="M{x1:g} {y1:g}C{x1 + bow:g} {y1 + 14:g} {x2 + bow:g} {y2 - 14:g} {x2:g} {y2:g}"/>'


def _box(node: Node, x: float, y: float, is_marked: bool, shapes: Shapes) -> str:
    name = plain(node.name) or f"node {node.path}"
    result = str(shapes.type(next(iter(node.writes), None)))
    tail = name if len(name) <= 20 else f"...{name[-17:]}"
    return (
        f'<g class="{"marked" if is_marked else "node"}"><title>{escape(name)}</title>'
        f'<rect x="{x - _WIDTH / 2:g}" y="{y:g}" width="{_WIDTH}" height="{_HEIGHT}" rx="6"/>'
        f'<text x="{x:g}" y="{y + 16:g}">{escape(shorten(plain(node.op), 18))}</text>'
        f'<text class="name" x="{x:g}" y="{y + 30:g}">{escape(tail)}</text>'
        f'<text class="name" x="{x:g}" y="{y + 44:g}">{escape(shorten(plain(result), 25))}</text></g>'
    )
