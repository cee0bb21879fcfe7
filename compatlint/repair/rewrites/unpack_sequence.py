from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import NotApplicableError, replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node, Value
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("SequenceAt SequenceLength ConcatFromSequence")
def rewrite(ctx: RewriteContext) -> Operand:
    """Reads the tensors of a sequence from where they were made, so that the sequence is not needed.

    Handled: sequences that are constructed, split from a tensor, or changed at constant positions. One that comes out
    of a Loop can be followed once the loop is unrolled.
    """
    tensors = _elements(ctx, ctx.x)
    if ctx.node.op == "SequenceLength":
        return np.array(len(tensors), np.int64)
    if ctx.node.op == "SequenceAt":
        position = ctx.constant(ctx.input(1)).item()
        require(-len(tensors) <= position < len(tensors))
        return tensors[position]
    require(tensors)
    axis = ctx.attribute("axis")
    if axis < 0 and ctx.editor.plan.first.type(ctx.y).shape:  # old importers count axes only from the front
        axis += ctx.rank(ctx.y)
    if ctx.attribute("new_axis"):
        tensors = [ctx.with_axes("Unsqueeze", tensor, [axis]) for tensor in tensors]
    return ctx.concat(tensors, axis)


def _elements(ctx: RewriteContext, sequence: Value) -> list[Operand]:
    changes, node = [], sequence.producer
    while node and node.op in ("Identity", "SequenceInsert", "SequenceErase"):
        changes.append(node)
        node = node.reads[0].producer
    if not node or node.op not in ("SequenceEmpty", "SequenceConstruct", "SplitToSequence"):
        raise NotApplicableError("its sequence is only known at run time")
    tensors: list[Operand] = _pieces(ctx, node) if node.op == "SplitToSequence" else list(node.reads)
    for change in reversed(changes):
        if change.op == "SequenceInsert":
            tensors.insert(ctx.constant(at).item() if (at := change.input(2)) else len(tensors), change.input(1))
        elif change.op == "SequenceErase":
            position = ctx.constant(at).item() if (at := change.input(1)) else -1
            require(-len(tensors) <= position < len(tensors))
            del tensors[position]
    return tensors


def _pieces(ctx: RewriteContext, split: Node) -> list[Operand]:
    whole, given = split.reads[0], split.input(1)
    axis = split.attribute("axis") % ctx.rank(whole)
    length, sizes = ctx.size(whole, axis), ctx.constant(given) if given else np.array(1)
    require(sizes.size and sizes.min() > 0)
    ends = np.cumsum(sizes).tolist() if sizes.ndim else [*range(sizes.item(), length, sizes.item()), length]
    pieces: list[Operand] = [ctx.slice(whole, axis, *bounds) for bounds in zip([0, *ends], ends, strict=False)]
    # The standard ignores keepdims where sizes are given. PyTorch's unbind and ONNX Runtime heed it for a size of 1.
    drops_axis = not split.attribute("keepdims") and sizes.ndim == 0 and sizes.item() == 1
    return [ctx.with_axes("Squeeze", piece, [axis]) for piece in pieces] if drops_axis else pieces
