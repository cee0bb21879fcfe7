from __future__ import annotations

from functools import reduce

from compatlint.model.graph import Node
from compatlint.model.unread import unread_inputs
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import ModelFacts, NodeFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import NotApplicableError, changes_model, require
from compatlint.repair.rewrites.output_from_input import has_an_element, plus_zero, zero_from


def _carrier(facts: ModelFacts) -> Node:
    """Returns the node of the output that the zeros are added to."""
    for node in facts.model.graph.nodes:
        ctx = NodeFacts(facts, node)
        is_plain_output = len(node.outputs) == len(node.writes) == 1 and not node.bodies and ctx.y.is_output
        if is_plain_output and ctx.y not in facts.static and has_an_element(ctx, ctx.y):
            return node
    raise NotApplicableError("no output can take a zero")


def _preconditions(facts: ModelFacts) -> None:
    unread = unread_inputs(facts.model.graph)
    require(unread)
    ctx = NodeFacts(facts, _carrier(facts))
    require(all(has_an_element(ctx, value) for value in unread), "an unread input may be empty")


def _with_zeros(ctx: RewriteContext) -> Operand:
    zeros = [zero_from(ctx, value) for value in unread_inputs(ctx.facts.model.graph)]
    zero = reduce(lambda a, b: ctx.op("Add", a, b), zeros)
    (y,) = ctx.add(ctx.node.proto, ctx.node.inputs, 1)
    if (rank := ctx.rank(ctx.y)) >= 2:
        return plus_zero(ctx, y, ctx.dtype(ctx.y), zero)
    return ctx.op("Reshape", plus_zero(ctx, ctx.op("Reshape", y, [1, -1]), ctx.dtype(ctx.y), zero), [-1] * rank)


@changes_model(requires=_preconditions)
def rewrite(editor: GraphEditor) -> None:
    """Adds to an output a zero that is computed from each input that nothing else reads.

        Before: out = f(x)
        After:  out = f(x) + float(unread[0] > unread[0])

    Preconditions:
    - Nothing reads the values of some inputs. They hold numbers or booleans and cannot be empty, and so does an output.
    """
    editor.replace(_carrier(editor), _with_zeros)
