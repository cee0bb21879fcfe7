"""Draws the nodes around a finding as inline SVG, in rows from top to bottom.

An edge that skips a row gets a lane of its own in that row, so no edge runs behind a box.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from html import escape
from statistics import fmean

from compatlint.report.context import Diagram, DiagramNode
from compatlint.report.wording import plain, truncate

_WIDTH, _HEIGHT, _LANE, _GAP_X, _GAP_Y, _MARGIN = 150, 52, 4, 14, 28, 2


@dataclass(eq=False)
class _Slot:
    """A position in a row, for a node's box or an edge's lane. `x` is its centre, relative to the drawing's."""

    row: int
    node: DiagramNode | None = None
    above: list[_Slot] = field(default_factory=list)
    x: float = 0

    @property
    def width(self) -> int:
        return _WIDTH if self.node else _LANE

    @property
    def y(self) -> int:
        return _MARGIN + self.row * (_HEIGHT + _GAP_Y)


def draw(diagram: Diagram, marked: Collection[str]) -> str:
    """Returns the SVG for a sketch, highlighting the nodes whose paths are in `marked`."""
    slots = _slots(diagram)
    _place(slots)
    edges = [_edge(start, end) for end in slots for start in end.above]
    boxes = [_box(slot.node, slot.x, slot.y, slot.node.path in marked) for slot in slots if slot.node]
    width = 2 * max(abs(slot.x) + slot.width / 2 + _MARGIN for slot in slots)
    height = max(slot.y for slot in slots) + _HEIGHT + _MARGIN
    frame = f'viewBox="{-width / 2:g} 0 {width:g} {height}" width="{width:g}"'
    return f'<svg role="img" aria-label="The graph around the node" {frame}>{"".join(edges + boxes)}</svg>'


def _rows(diagram: Diagram) -> dict[str, int]:
    """Assigns each node a row below its producers, and as close to its first consumer as possible."""
    rows: dict[str, int] = {}
    for node in diagram:
        rows[node.path] = max((rows[source] + 1 for source in node.sources), default=0)
    for node in reversed(diagram):
        readers = (reader for reader in diagram if node.path in reader.sources)
        rows[node.path] = min((rows[reader.path] - 1 for reader in readers), default=rows[node.path])
    return rows


def _slots(diagram: Diagram) -> list[_Slot]:
    rows = _rows(diagram)
    slots = {(node.path, rows[node.path]): _Slot(rows[node.path], node) for node in diagram}
    for node in diagram:
        row = rows[node.path]
        for source in node.sources:
            for skipped in range(rows[source] + 1, row):
                slots.setdefault((source, skipped), _Slot(skipped, above=[slots[source, skipped - 1]]))
            slots[node.path, row].above.append(slots[source, row - 1])
    return list(slots.values())


def _place(slots: list[_Slot]) -> None:
    """Sets the x positions. Each row is centred and ordered like the slots above it, to avoid crossing edges."""
    rows: dict[int, list[_Slot]] = defaultdict(list)
    for slot in slots:
        rows[slot.row].append(slot)
    for _, row in sorted(rows.items()):
        left = -(sum(slot.width + _GAP_X for slot in row) - _GAP_X) / 2
        for slot in sorted(row, key=lambda slot: fmean([above.x for above in slot.above] or [0])):
            slot.x = left + slot.width / 2
            left += slot.width + _GAP_X


def _edge(start: _Slot, end: _Slot) -> str:
    top, middle = start.y + _HEIGHT, end.y - _GAP_Y / 2
    lane = "" if end.node else f"v{_HEIGHT}"
    return f'<path d="M{start.x:g} {top}C{start.x:g} {middle:g} {end.x:g} {middle:g} {end.x:g} {end.y}{lane}"/>'


def _box(node: DiagramNode, x: float, y: float, is_marked: bool) -> str:
    name = plain(node.name) or f"node {node.path}"
    tail = name if len(name) <= 20 else f"...{name[-17:]}"
    return (
        f'<g class="{"marked" if is_marked else "node"}"><title>{escape(name)}</title>'
        f'<rect x="{x - _WIDTH / 2:g}" y="{y:g}" width="{_WIDTH}" height="{_HEIGHT}" rx="6"/>'
        f'<text x="{x:g}" y="{y + 16:g}">{escape(truncate(plain(node.op), 18))}</text>'
        f'<text class="name" x="{x:g}" y="{y + 30:g}">{escape(tail)}</text>'
        f'<text class="name" x="{x:g}" y="{y + 44:g}">{escape(truncate(plain(node.result), 25))}</text></g>'
    )
