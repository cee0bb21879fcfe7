from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import Rewrite
from compatlint.repair.rewrites import flatten_if

if TYPE_CHECKING:
    from compatlint.model.graph import Node


def _source(node: Node | None) -> Node | None:
    value = node.input(0) if node else None
    return value.producer if value else None


rewrite = Rewrite(
    "Flattens the If that computes the node's first input.",
    lambda editor, node: flatten_if.rewrite.apply(editor, _source(node)),
    lambda node, static: flatten_if.rewrite.suits(_source(node), static),
)
