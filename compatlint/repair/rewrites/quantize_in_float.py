from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import Rewrite, replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node
    from compatlint.repair.draft import Draft
    from compatlint.repair.edit import Edit, Operand


@replaces("QuantizeLinear DequantizeLinear")
def _single(edit: Edit) -> Operand:
    """Stands in for a DequantizeLinear, and for the QuantizeLinear before it."""
    dtype = edit.dtype(edit.y)
    scale, zero = _parameters(edit, edit.node, dtype)
    source = edit.x.producer
    if not source or source.op != "QuantizeLinear":
        if edit.draft.is_fixed(edit.x):
            return ((edit.constant(edit.x).astype(dtype) - zero) * scale).astype(dtype)
        return edit.op("Mul", edit.op("Sub", edit.cast(edit.x, dtype), zero), scale)
    require(edit.dtype(edit.x).kind in "iu")
    step, offset = _parameters(edit, source, dtype)
    limits = np.iinfo(edit.dtype(edit.x))
    levels = edit.op("Round", edit.op("Div", source.input(0), step))
    clipped = edit.op("Min", edit.op("Max", levels, limits.min - offset), limits.max - offset)
    return edit.op("Mul", clipped if np.array_equal(offset, zero) else edit.op("Add", clipped, offset - zero), scale)


def _parameters(edit: Edit, node: Node, dtype: np.dtype) -> tuple[np.ndarray, np.ndarray]:
    require(not node.attribute("block_size"))
    scale = edit.constant(node.reads[1]).astype(dtype)
    zero = edit.constant(node.reads[2]).astype(dtype) if node.input(2) else np.zeros_like(scale)
    rank = edit.rank(edit.x)
    shape = [-1] + [1] * (rank - 1 - node.attribute("axis", 1) % rank) if scale.size > 1 else []
    return scale.reshape(shape), zero.reshape(shape)


def _apply(draft: Draft, node: Node) -> None:
    readers = node.writes[0].readers if node.op == "QuantizeLinear" else [node]
    require(readers and all(reader.op == "DequantizeLinear" for reader in readers))
    for reader in readers:
        if draft.is_editable(reader):
            _single.apply(draft, reader)


rewrite = Rewrite("Rounds and clips in floats: the same values, without the speed of int8.", _apply, _single.suits)
