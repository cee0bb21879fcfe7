from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import Rewrite, replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node
    from compatlint.repair.editor.context import Operand, RewriteContext
    from compatlint.repair.editor.graph_editor import GraphEditor


@replaces("QuantizeLinear DequantizeLinear")
def _single(ctx: RewriteContext) -> Operand:
    """Stands in for a DequantizeLinear, and for the QuantizeLinear before it."""
    dtype = ctx.dtype(ctx.y)
    scale, zero = _parameters(ctx, ctx.node, dtype)
    source = ctx.x.producer
    if not source or source.op != "QuantizeLinear":
        if ctx.editor.is_fixed(ctx.x):
            return ((ctx.constant(ctx.x).astype(dtype) - zero) * scale).astype(dtype)
        return ctx.op("Mul", ctx.op("Sub", ctx.cast(ctx.x, dtype), zero), scale)
    require(ctx.dtype(ctx.x).kind in "iu")
    step, offset = _parameters(ctx, source, dtype)
    limits = np.iinfo(ctx.dtype(ctx.x))
    levels = ctx.op("Round", ctx.op("Div", source.input(0), step))
    clipped = ctx.op("Min", ctx.op("Max", levels, limits.min - offset), limits.max - offset)
    return ctx.op("Mul", clipped if np.array_equal(offset, zero) else ctx.op("Add", clipped, offset - zero), scale)


def _parameters(ctx: RewriteContext, node: Node, dtype: np.dtype) -> tuple[np.ndarray, np.ndarray]:
    require(not node.attribute("block_size"))
    scale = ctx.constant(node.reads[1]).astype(dtype)
    zero = ctx.constant(node.reads[2]).astype(dtype) if node.input(2) else np.zeros_like(scale)
    rank = ctx.rank(ctx.x)
    shape = [-1] + [1] * (rank - 1 - node.attribute("axis", 1) % rank) if scale.size > 1 else []
    return scale.reshape(shape), zero.reshape(shape)


def _apply(editor: GraphEditor, node: Node) -> None:
    readers = node.writes[0].readers if node.op == "QuantizeLinear" else [node]
    require(readers and all(reader.op == "DequantizeLinear" for reader in readers))
    for reader in readers:
        if editor.is_editable(reader):
            _single.apply(editor, reader)


rewrite = Rewrite("Rounds and clips in floats: the same values, without the speed of int8.", _apply, _single.suits)
