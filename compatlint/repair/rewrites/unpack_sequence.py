from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import NotApplicableError, replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node, Value
    from compatlint.repair.edit import Edit, Operand


@replaces("SequenceAt SequenceLength ConcatFromSequence")
def rewrite(edit: Edit) -> Operand:
    """Reads the tensors of a sequence from where they were made, so that the sequence is not needed.

    Handled: sequences that are constructed, split from a tensor, or changed at constant positions. One that comes out
    of a Loop can be followed once the loop is unrolled.
    """
    tensors = _elements(edit, edit.x)
    if edit.node.op == "SequenceLength":
        return np.array(len(tensors), np.int64)
    if edit.node.op == "SequenceAt":
        position = edit.constant(edit.input(1)).item()
        require(-len(tensors) <= position < len(tensors))
        return tensors[position]
    require(tensors)
    axis = edit.attribute("axis")
    if axis < 0 and edit.draft.plan.first.type(edit.y).shape:  # old importers count axes only from the front
        axis += edit.rank(edit.y)
    if edit.attribute("new_axis"):
        tensors = [edit.with_axes("Unsqueeze", tensor, [axis]) for tensor in tensors]
    return edit.concat(tensors, axis)


def _elements(edit: Edit, sequence: Value) -> list[Operand]:
    changes, node = [], sequence.producer
    while node and node.op in ("Identity", "SequenceInsert", "SequenceErase"):
        changes.append(node)
        node = node.reads[0].producer
    if not node or node.op not in ("SequenceEmpty", "SequenceConstruct", "SplitToSequence"):
        raise NotApplicableError("its sequence is only known at run time")
    tensors: list[Operand] = _pieces(edit, node) if node.op == "SplitToSequence" else list(node.reads)
    for change in reversed(changes):
        if change.op == "SequenceInsert":
            tensors.insert(edit.constant(at).item() if (at := change.input(2)) else len(tensors), change.input(1))
        elif change.op == "SequenceErase":
            position = edit.constant(at).item() if (at := change.input(1)) else -1
            require(-len(tensors) <= position < len(tensors))
            del tensors[position]
    return tensors


def _pieces(edit: Edit, split: Node) -> list[Operand]:
    whole, given = split.reads[0], split.input(1)
    axis = split.attribute("axis") % edit.rank(whole)
    length, sizes = edit.size(whole, axis), edit.constant(given) if given else np.array(1)
    require(sizes.size and sizes.min() > 0)
    ends = np.cumsum(sizes).tolist() if sizes.ndim else [*range(sizes.item(), length, sizes.item()), length]
    pieces: list[Operand] = [edit.slice(whole, axis, *bounds) for bounds in zip([0, *ends], ends, strict=False)]
    # The standard ignores keepdims where sizes are given. PyTorch's unbind and ONNX Runtime heed it for a size of 1.
    drops_axis = not split.attribute("keepdims") and sizes.ndim == 0 and sizes.item() == 1
    return [edit.with_axes("Squeeze", piece, [axis]) for piece in pieces] if drops_axis else pieces
