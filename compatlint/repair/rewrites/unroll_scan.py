from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.unroll_loop import MAX_NODES, Slot, outer_slots, turn


def _scanned(ctx: NodeFacts) -> list[tuple[int, int, bool]]:
    """The position of each scanned input, with its axis and whether it is read backwards."""
    count = ctx.attribute("num_scan_inputs")
    positions = range(len(ctx.node.inputs) - count, len(ctx.node.inputs))
    axes, directions = (ctx.attribute(f"scan_input_{name}") or [0] * count for name in ("axes", "directions"))
    return [
        (position, axis % ctx.rank(ctx.input(position)), bool(direction))
        for position, axis, direction in zip(positions, axes, directions, strict=True)
    ]


def _length(ctx: NodeFacts) -> int:
    position, axis, _ = _scanned(ctx)[0]
    return ctx.size(ctx.input(position), axis)


def _preconditions(ctx: NodeFacts) -> None:
    body = ctx.node.bodies["body"]
    require(ctx.opset >= 9, "it has the batch axis of opset 8")
    require(not any(node.bodies for node in body.nodes), "its body has a subgraph of its own")
    each_turn = len(body.nodes) + 2 * len(_scanned(ctx)) + len(body.outputs)
    require(_length(ctx) * each_turn <= MAX_NODES, f"it would grow to more than {MAX_NODES} nodes")


@replaces("Scan", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Repeats the body of a Scan for each element of a sequence of fixed length.

        Before: Scan(state, x[2, ...], body)
        After:  body(body(state, x[0]), x[1]), with the results of each turn stacked

    Preconditions:
    - The opset is 9 or later, and the scanned axis has a static size.
    - The body has no subgraph of its own, and unrolls to at most 5000 nodes.
    """
    body, scanned, length = ctx.node.bodies["body"], _scanned(ctx), _length(ctx)
    lasting = outer_slots(ctx, body)
    states = [lasting[ctx.input(position)] for position in range(scanned[0][0])]
    turns = []
    for step in range(length):
        elements = [_element(ctx, k, axis, length - 1 - step if backwards else step) for k, axis, backwards in scanned]
        results = turn(ctx, body, lasting | dict(zip(body.inputs, [*states, *elements], strict=True)))
        states = results[: len(states)]
        turns.append([result.operand for result in results[len(states) :]])
    count = len(turns[0])
    axes, directions = (ctx.attribute(f"scan_output_{name}") or [0] * count for name in ("axes", "directions"))
    stacked = []
    for value, parts, axis, backwards in zip(
        body.outputs[len(states) :], zip(*turns, strict=True), axes, directions, strict=True
    ):
        place = axis if axis >= 0 else axis + ctx.rank(value) + 1
        lifted = [ctx.with_axes("Unsqueeze", part, [place]) for part in parts]
        stacked.append(ctx.concat(lifted[::-1] if backwards else lifted, place))
    return [slot.operand for slot in states] + stacked


def _element(ctx: RewriteContext, position: int, axis: int, index: int) -> Slot:
    sequence = ctx.input(position)
    if ctx.facts.is_fixed(sequence):
        return Slot(ctx.resolve(ctx.constant(sequence).take([index], axis).squeeze(axis)), None)
    return Slot(ctx.with_axes("Squeeze", ctx.slice(sequence, axis, index, index + 1), [axis]), None)
