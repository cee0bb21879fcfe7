from __future__ import annotations

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import ModelFacts, NodeFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import NotApplicableError, changes_nodes, require

_NEUTRAL = {"Add": 0, "Sub": 0, "Mul": 1, "Div": 1}


def _tests_a_softmax(condition: Value) -> bool:
    """Whether the condition looks for NaN in the result of a Softmax, as PyTorch's exported attention does."""
    source = condition.producer
    if not source or source.op != "IsNaN":
        return False
    source = source.reads[0].producer
    while source and source.op in operators.REORDERING:
        source = source.reads[0].producer
    return bool(source and source.op == "Softmax")


def _is_always(facts: ModelFacts, value: Value, number: int) -> bool:
    # Any other guard may be there for a NaN that has come through a layer, so layers are not taken to be finite.
    ranges = facts.valid_ranges if _tests_a_softmax(value) else facts.ranges
    return ranges.of(value) == (number, number, False)


def _is_neutral(facts: ModelFacts, value: Value, op: str) -> bool:
    """Only a constant counts: some rewrites compute zeros on purpose."""
    return facts.is_fixed(value) and _is_always(facts, value, _NEUTRAL[op])


def _passed_on(facts: ModelFacts, node: Node) -> Value:
    """The input that the node's result always equals."""
    ctx = NodeFacts(facts, node)
    if node.op == "Where":
        equal = [node.reads[k] for k, truth in ((1, 1), (2, 0)) if _is_always(facts, ctx.x, truth)]
    else:
        require(node.op in _NEUTRAL)
        places = (0, 1) if node.op in ("Add", "Mul") else (0,)
        equal = [node.reads[k] for k in places if _is_neutral(facts, node.reads[1 - k], node.op)]
    for value in equal:
        if ctx.same_shape(value, ctx.y) and not ctx.y.is_output:
            return value
    raise NotApplicableError


def _no_ops(node: Node) -> list[Node]:
    """A test for NaN goes when the nodes that it guards do."""
    return list(dict.fromkeys(node.writes[0].readers)) if node.op == "IsNaN" else [node]


def _preconditions(ctx: NodeFacts) -> None:
    require(_no_ops(ctx.node) and not ctx.y.is_output)
    for node in _no_ops(ctx.node):
        require(_passed_on(ctx.facts, node) is not ctx.y)


def _replacement(ctx: RewriteContext) -> Operand:
    return _passed_on(ctx.facts, ctx.node)


@changes_nodes("Add Sub Mul Div Where IsNaN", requires=_preconditions)
def rewrite(editor: GraphEditor, node: Node) -> None:
    """Removes arithmetic that changes nothing, and a guard that the bounds of the values make needless.

        Before: x + 0, x * 1
        After:  x

        Before: Where(IsNaN(x), 0, x), where x cannot be NaN
        After:  x

    Preconditions:
    - The bounds show that a constant is all 0 or 1, or that a condition never changes. A layer's result counts as
      finite only for the guard of a Softmax.
    - Nothing is broadcast onto x, and the result is no output of the model.
    """
    require(all(map(editor.is_editable, _no_ops(node))))
    for each in _no_ops(node):
        editor.replace(each, _replacement)
