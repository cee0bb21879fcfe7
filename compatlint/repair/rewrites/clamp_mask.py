"""Clamping a mask's constant in place is not exact: a row that is masked whole would no longer come out uniform, and
a float mask could leak. So the mask is taken out of the sum, and applied just before each Softmax.

The scores are `rest + constant * level`. Where levels differ at all, they differ by a known step. If the constant
times that step outweighs any two scores, only the lowest level in a row survives the Softmax. And if that level is not
zero, FP32 rounds the scores away beside it.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from compatlint.model.graph import Node, Value
from compatlint.precision.half import LARGEST, MOVES, OVERFLOWS_AT
from compatlint.repair.edit import Edit, Operand
from compatlint.repair.rewrite import NotApplicableError, Rewrite, require

if TYPE_CHECKING:
    from compatlint.repair.draft import Draft

_PASSES_ON = {"Identity", "Cast", "Reshape", "Unsqueeze", "Squeeze", "Transpose", "Expand", "Slice"}
_SWALLOWS_SCORES = -1e9
_UNDERFLOW = 104  # exp(-104) is zero in FP32
_STEP_BELOW_ONE = 2.0**-24  # 1 - x is a multiple of this, for every FP32 x


@dataclass(frozen=True)
class _Mask:
    """`site` reads the constant as its input `index`. `carriers` are the values from there to the `softmaxes`."""

    site: Node
    index: int
    carriers: set[Value]
    softmaxes: list[Node]

    def parts(self, edit: Edit, value: Value) -> tuple[Operand, Operand]:
        """The value without the mask, or None if it is the mask alone; and the mask's level."""
        node = value.producer
        assert node
        if node is self.site and node.op == "Mul":
            return None, node.inputs[1 - self.index]
        if node is self.site:
            condition, other = node.inputs[0], node.inputs[3 - self.index]
            return other, edit.cast(condition if self.index == 1 else edit.op("Not", condition), np.float32)
        carried = [each for each in node.reads if each in self.carriers]
        require(len(carried) == 1, "the mask is added twice")
        rest, level = self.parts(edit, carried[0])
        if node.op == "Add":
            other = next(each for each in node.reads if each is not carried[0])
            return other if rest is None else edit.op("Add", rest, other), level
        require(edit.dtype(value) == np.float32, "the mask changes its type")
        if node.op in ("Identity", "Cast"):
            return rest, level
        is_alone = rest is None or (isinstance(rest, Value) and rest in self.site.reads and not edit.rank(rest))
        require(is_alone, "the masked scores are rearranged")
        return rest, edit.add(node.proto, [level, *node.inputs[1:]], 1)[0]

    def masked_softmax(self, edit: Edit) -> Operand:
        rank = edit.rank(edit.x)
        require(edit.opset >= 11 and edit.axis() == rank - 1, "the Softmax is not over the last axis")
        rest, level = self.parts(edit, edit.x)
        lowest = edit.with_axes("ReduceMin", level, [-1])
        scores = edit.op("Where", edit.op("Equal", lowest, 0.0), 0.0 if rest is None else rest, 0.0)
        return edit.again(edit.op("Where", edit.op("Greater", level, lowest), -LARGEST, scores))[0]


def _reach(site: Node) -> tuple[set[Value], list[Node]] | None:
    """None unless the node's result goes nowhere but into sums that end in a Softmax."""
    carriers, softmaxes = list(site.writes), []
    for value in carriers:
        if value.is_output:
            return None
        for reader in value.readers:
            if reader.graph is not site.graph:
                return None
            if reader.op == "Softmax":
                softmaxes.append(reader)
            elif reader.op == "Add" or (reader.op in _PASSES_ON and reader.input(0) is value):
                carriers += [each for each in reader.writes if each not in carriers]
            else:
                return None
    return (set(carriers), softmaxes) if softmaxes else None


def _constant(draft: Draft, site: Node) -> tuple[int, float]:
    for index, value in enumerate(site.reads):
        array = draft.contents(value)
        if array is not None and array.dtype == np.float32 and array.size == 1 and array.item() <= _SWALLOWS_SCORES:
            others = (len(draft.plan.first.type(each).shape or ()) for each in site.reads[:2] if each is not value)
            require(next(others) >= max(array.ndim, 1), "the constant has more axes than the mask")
            return index, array.item()
    raise NotApplicableError("it reads no single number of -1e9 or less")


def _step(edit: Edit, level: Value) -> float:
    """The least by which two elements can differ; zero if there is no telling."""
    node = level.producer
    if edit.dtype(level).kind in "biu":
        return 1
    if node and node.op in _PASSES_ON:
        step = _step(edit, node.reads[0])
        return step if step == 1 or edit.dtype(node.reads[0]) == np.float32 else 0
    if node and node.op == "Sub":
        is_one = [(array := edit.draft.stored(each)) is not None and bool((array == 1).all()) for each in node.reads]
        if any(is_one):
            return max(_step(edit, node.reads[is_one[0]]), _STEP_BELOW_ONE)
    return 0


def _largest_score(draft: Draft, mask: _Mask) -> float:
    """What is added to the mask. No more than FP16 holds, or the model cannot run in it anyway."""
    sums = [value.producer for value in mask.carriers if value.producer and value.producer.op == "Add"]
    terms = [value for node in sums for value in node.reads if value not in mask.carriers]
    terms += [mask.site.reads[3 - mask.index]] if mask.site.op == "Where" else []
    sources = list(terms)
    for value in sources:
        if (array := draft.stored(value)) is not None:
            require(array.dtype.kind != "f" or np.abs(array).max(initial=0) < OVERFLOWS_AT, "there is a second mask")
        elif (node := value.producer) and node.op == "ConstantOfShape":
            require(draft.ranges.of(value).peak < OVERFLOWS_AT, "there is a second mask")
        elif node and (node.op in MOVES or node.op in ("Add", "Sub", "Mul", "Cast")):
            sources += [each for each in node.reads if each not in sources]
    return min(sum(draft.ranges.of(term).peak for term in terms), LARGEST)


def _apply(draft: Draft, site: Node) -> None:
    reach = _reach(site)
    if not reach:
        raise NotApplicableError("its result is read by more than a Softmax")
    index, constant = _constant(draft, site)
    mask = _Mask(site, index, *reach)
    step = _step(Edit(draft, site), site.reads[1 - index]) if site.op == "Mul" else 1
    require(-constant * step > 2 * _largest_score(draft, mask) + _UNDERFLOW, "a score could outweigh the mask")
    for softmax in mask.softmaxes:  # all of them or none
        require(draft.is_editable(softmax))
        mask.masked_softmax(Edit(draft, softmax))
    for softmax in mask.softmaxes:
        draft.replace(softmax, mask.masked_softmax)


def _suits(node: Node | None, _: set[Value]) -> bool:
    return node is not None and node.op in ("Mul", "Where") and _reach(node) is not None


rewrite = Rewrite("Applies a mask just before its Softmax, with a constant that FP16 holds.", _apply, _suits)
