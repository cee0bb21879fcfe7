from __future__ import annotations

import numpy as np

from compatlint.model.graph import Node, Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import NotApplicableError, replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    source, changes = _history(ctx.x)
    if source.op == "SplitToSequence":
        ctx.require_static(source.reads[0], source.attribute("axis"))
        ctx.require_constant(source.input(1))
    ctx.require_constant(ctx.node.input(1), *(node.input(2 if node.op == "SequenceInsert" else 1) for node in changes))


@replaces("SequenceAt SequenceLength ConcatFromSequence", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Reads the tensors of a sequence from where they were made, so that the sequence is not needed.

        Before: SequenceAt(SequenceConstruct(a, b), 1)
        After:  b

        Before: ConcatFromSequence(SequenceConstruct(a, b))
        After:  Concat(a, b)

    Preconditions:
    - The sequence is constructed, or split from a static axis of a tensor. One that comes out of a Loop can be followed
      once the loop is unrolled.
    - Every position at which it is read or changed is constant.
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
    if axis < 0 and ctx.facts.plan.first.type(ctx.y).shape:  # old importers count axes only from the front
        axis += ctx.rank(ctx.y)
    if ctx.attribute("new_axis"):
        tensors = [ctx.with_axes("Unsqueeze", tensor, [axis]) for tensor in tensors]
    return ctx.concat(tensors, axis)


def _history(sequence: Value) -> tuple[Node, list[Node]]:
    """The node that made the sequence, and those that changed it, last first."""
    changes, node = [], sequence.producer
    while node and node.op in ("Identity", "SequenceInsert", "SequenceErase"):
        changes.append(node)
        node = node.reads[0].producer
    if not node or node.op not in ("SequenceEmpty", "SequenceConstruct", "SplitToSequence"):
        raise NotApplicableError("its sequence is only known at run time")
    return node, changes


def _elements(ctx: RewriteContext, sequence: Value) -> list[Operand]:
    node, changes = _history(sequence)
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
