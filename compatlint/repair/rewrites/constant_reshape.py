from __future__ import annotations

from collections.abc import Callable

from compatlint.model.graph import Node, Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import ModelFacts, NodeFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import NotApplicableError, changes_nodes, require


def _for_each_reshape(facts: ModelFacts, node: Node, action: Callable[[Node], None]) -> None:
    """Runs the action on the node, or on each Reshape that its shape reaches. Declines if all of them decline."""
    reached, pending = {node}, [node]
    while pending:
        for value in pending.pop().writes:
            fresh = [reader for reader in value.readers if reader not in reached and value in facts.from_shapes]
            reached.update(fresh)
            pending += fresh
    done, obstacle = 0, NotApplicableError()
    for reshape in sorted((n for n in reached if n.op == "Reshape"), key=lambda n: n.order):
        try:
            action(reshape)
            done += 1
        except NotApplicableError as error:
            obstacle = error
    if not done:
        raise obstacle


def _require_target(ctx: NodeFacts) -> None:
    require(ctx.x not in ctx.facts.static)
    target = target_for(ctx)
    require(
        not ctx.input(1).is_constant
        or ctx.attribute("allowzero")
        or ctx.constant(ctx.input(1)).tolist() != [-1 if d is None else d for d in target]
    )
    ctx.require_reshapable(target)


def _with_constant_target(ctx: RewriteContext) -> Operand:
    _require_target(ctx)
    return ctx.reshape(ctx.x, target_for(ctx))


def target_for(ctx: NodeFacts) -> list[int | None]:
    """Returns the output's shape, with 0 where a dynamic axis stays in place, and None for any other dynamic one."""
    rank = ctx.rank(ctx.x)
    return [
        0 if dim is None and k < rank and ctx.facts.plan.same_size(ctx.x, k, ctx.y, k) else dim
        for k, dim in enumerate(ctx.dims(ctx.y))
    ]


def _suits(node: Node, static: set[Value]) -> bool:
    return node.op == "Reshape" or static.issuperset(node.writes)


def _preconditions(ctx: NodeFacts) -> None:
    _for_each_reshape(ctx.facts, ctx.node, lambda reshape: _require_target(NodeFacts(ctx.facts, reshape)))


@changes_nodes(_suits, requires=_preconditions)
def rewrite(editor: GraphEditor, node: Node) -> None:
    """Writes a computed Reshape target as a constant, with 0 and -1 for the dynamic dimensions.

        Before: Reshape(x, Concat(Shape(x)[:1], ...))
        After:  Reshape(x, [0, C, -1])

    Preconditions:
    - The node is a Reshape of computed data, or computes a shape that reaches one.
    - The target is not that constant already.
    - At most one dynamic dimension of the result is not in the place that it has in the input.
    """
    _for_each_reshape(editor, node, lambda reshape: editor.replace(reshape, _with_constant_target))
