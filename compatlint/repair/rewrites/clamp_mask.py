"""Clamping a mask's constant in place is not exact: a row that is masked whole would no longer come out uniform, and
a float mask could leak. So the mask is taken out of the sum, and applied just before each Softmax.

The scores are `rest + constant * level`. Where levels differ at all, they differ by a known step. If the constant
times that step outweighs any two scores, only the lowest level in a row survives the Softmax. And if that level is not
zero, FP32 rounds the scores away beside it.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.precision.half import LARGEST, OVERFLOWS_AT
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import ModelFacts, NodeFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import NotApplicableError, changes_nodes, require

_PASSES_ON = operators.REARRANGING | {"Cast", "Slice"}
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

    def parts(self, ctx: RewriteContext, value: Value) -> tuple[Operand, Operand]:
        """The value without the mask, or None if it is the mask alone; and the mask's level."""
        node = value.producer
        assert node
        if node is self.site and node.op == "Mul":
            return None, node.inputs[1 - self.index]
        if node is self.site:
            condition, other = node.inputs[0], node.inputs[3 - self.index]
            return other, ctx.cast(condition if self.index == 1 else ctx.op("Not", condition), np.float32)
        carried = [each for each in node.reads if each in self.carriers]
        require(len(carried) == 1, "the mask is added twice")
        rest, level = self.parts(ctx, carried[0])
        if node.op == "Add":
            other = next(each for each in node.reads if each is not carried[0])
            return other if rest is None else ctx.op("Add", rest, other), level
        require(ctx.dtype(value) == np.float32, "the mask changes its type")
        if node.op in ("Identity", "Cast"):
            return rest, level
        is_alone = rest is None or (isinstance(rest, Value) and rest in self.site.reads and not ctx.rank(rest))
        require(is_alone, "the masked scores are rearranged")
        return rest, ctx.add(node.proto, [level, *node.inputs[1:]], 1)[0]

    def masked_softmax(self, ctx: RewriteContext) -> Operand:
        rank = ctx.rank(ctx.x)
        require(ctx.opset >= 11 and ctx.axis() == rank - 1, "the Softmax is not over the last axis")
        rest, level = self.parts(ctx, ctx.x)
        lowest = ctx.with_axes("ReduceMin", level, [-1])
        scores = ctx.op("Where", ctx.op("Equal", lowest, 0.0), 0.0 if rest is None else rest, 0.0)
        return ctx.again(ctx.op("Where", ctx.op("Greater", level, lowest), -LARGEST, scores))[0]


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


def _constant(facts: ModelFacts, site: Node) -> tuple[int, float]:
    for index, value in enumerate(site.reads):
        array = facts.contents(value)
        if array is not None and array.dtype == np.float32 and array.size == 1 and array.item() <= _SWALLOWS_SCORES:
            others = (len(facts.plan.first.type(each).shape or ()) for each in site.reads[:2] if each is not value)
            require(next(others) >= max(array.ndim, 1), "the constant has more axes than the mask")
            return index, array.item()
    raise NotApplicableError("it reads no single number of -1e9 or less")


def _step(ctx: NodeFacts, level: Value) -> float:
    """The least by which two elements can differ; zero if there is no telling."""
    node = level.producer
    if ctx.dtype(level).kind in "biu":
        return 1
    if node and node.op in _PASSES_ON:
        step = _step(ctx, node.reads[0])
        return step if step == 1 or ctx.dtype(node.reads[0]) == np.float32 else 0
    if node and node.op == "Sub":
        is_one = [(array := ctx.facts.stored(each)) is not None and bool((array == 1).all()) for each in node.reads]
        if any(is_one):
            return max(_step(ctx, node.reads[is_one[0]]), _STEP_BELOW_ONE)
    return 0


def _largest_score(facts: ModelFacts, mask: _Mask) -> float:
    """What is added to the mask. No more than FP16 holds, or the model cannot run in it anyway."""
    sums = [value.producer for value in mask.carriers if value.producer and value.producer.op == "Add"]
    terms = [value for node in sums for value in node.reads if value not in mask.carriers]
    terms += [mask.site.reads[3 - mask.index]] if mask.site.op == "Where" else []
    sources = list(terms)
    for value in sources:
        if (array := facts.stored(value)) is not None:
            require(array.dtype.kind != "f" or np.abs(array).max(initial=0) < OVERFLOWS_AT, "there is a second mask")
        elif (node := value.producer) and node.op == "ConstantOfShape":
            require(facts.ranges.of(value).peak < OVERFLOWS_AT, "there is a second mask")
        elif node and (node.op in operators.DATA_MOVEMENT or node.op in ("Add", "Sub", "Mul", "Cast")):
            sources += [each for each in node.reads if each not in sources]
    return min(sum(facts.ranges.of(term).peak for term in terms), LARGEST)


def _find_mask(facts: ModelFacts, site: Node) -> _Mask:
    reach = _reach(site)
    if not reach:
        raise NotApplicableError("its result is read by more than a Softmax")
    index, constant = _constant(facts, site)
    mask = _Mask(site, index, *reach)
    step = _step(NodeFacts(facts, site), site.reads[1 - index]) if site.op == "Mul" else 1
    require(-constant * step > 2 * _largest_score(facts, mask) + _UNDERFLOW, "a score could outweigh the mask")
    return mask


def _suits(node: Node, _: set[Value]) -> bool:
    return node.op in ("Mul", "Where") and _reach(node) is not None


def _preconditions(ctx: NodeFacts) -> None:
    _find_mask(ctx.facts, ctx.node)


@changes_nodes(_suits, requires=_preconditions)
def rewrite(editor: GraphEditor, site: Node) -> None:
    """Applies a mask just before its Softmax, with a constant that FP16 holds.

        Before: Softmax(scores + c * level)
        After:  Softmax(Where(level > low, -65504, Where(low == 0, scores, 0)))

    Here `low` is the lowest level in each row.

    Preconditions:
    - The node is a Mul or a Where with a single constant c of -1e9 or less.
    - Its result goes only into sums that end in a Softmax over the last axis, at opset 11 or later.
    - There is no second mask, and no score can outweigh this one.
    """
    mask = _find_mask(editor, site)
    for softmax in mask.softmaxes:  # all of them or none
        require(editor.is_editable(softmax))
        mask.masked_softmax(editor.context(softmax))
    for softmax in mask.softmaxes:
        editor.replace(softmax, mask.masked_softmax)
