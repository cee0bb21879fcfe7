from __future__ import annotations

import numpy as np

from compatlint.model.graph import Node
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_nodes, require


def _in_float(ctx: RewriteContext) -> Operand:
    """Stands in for a DequantizeLinear, and for the QuantizeLinear before it."""
    dtype = ctx.dtype(ctx.y)
    scale, zero = _parameters(ctx, ctx.node, dtype)
    source = ctx.x.producer
    if not source or source.op != "QuantizeLinear":
        if ctx.facts.is_fixed(ctx.x):
            return ((ctx.constant(ctx.x).astype(dtype) - zero) * scale).astype(dtype)
        return ctx.op("Mul", ctx.op("Sub", ctx.cast(ctx.x, dtype), zero), scale)
    require(ctx.dtype(ctx.x).kind in "iu")
    step, offset = _parameters(ctx, source, dtype)
    limits = np.iinfo(ctx.dtype(ctx.x))
    levels = ctx.op("Round", ctx.op("Div", source.input(0), step))
    clipped = ctx.op("Min", ctx.op("Max", levels, limits.min - offset), limits.max - offset)
    return ctx.op("Mul", clipped if np.array_equal(offset, zero) else ctx.op("Add", clipped, offset - zero), scale)


def _parameters(ctx: NodeFacts, node: Node, dtype: np.dtype) -> tuple[np.ndarray, np.ndarray]:
    require(not node.attribute("block_size"))
    scale = ctx.constant(node.reads[1]).astype(dtype)
    zero = ctx.constant(node.reads[2]).astype(dtype) if node.input(2) else np.zeros_like(scale)
    rank = ctx.rank(ctx.x)
    shape = [-1] + [1] * (rank - 1 - node.attribute("axis", 1) % rank) if scale.size > 1 else []
    return scale.reshape(shape), zero.reshape(shape)


def _preconditions(ctx: NodeFacts) -> None:
    readers = ctx.y.readers if ctx.node.op == "QuantizeLinear" else [ctx.node]
    require(readers and all(reader.op == "DequantizeLinear" for reader in readers))
    for node in (ctx.node, *readers):
        require(not node.attribute("block_size"))
        ctx.require_constant(*node.inputs[1:])


@changes_nodes("QuantizeLinear DequantizeLinear", requires=_preconditions)
def rewrite(editor: GraphEditor, node: Node) -> None:
    """Rounds and clips in floats: the same values, without the speed of int8.

        Before: DequantizeLinear(QuantizeLinear(x, s, z), s, z)
        After:  clip(Round(x / s), low - z, high - z) * s

        Before: DequantizeLinear(q, s, z)
        After:  (float(q) - z) * s

    Preconditions:
    - Only DequantizeLinear nodes read a QuantizeLinear.
    - Scales and zero points are constant, and not in blocks.
    """
    readers = node.writes[0].readers if node.op == "QuantizeLinear" else [node]
    for reader in readers:
        if editor.is_editable(reader):
            editor.replace(reader, _in_float)
