from __future__ import annotations

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from compatlint.model.graph import Graph, Node, Value
from compatlint.model.io.constants import SMALL
from compatlint.model.shapes import constant_folding
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import NotApplicableError, replaces, require

MAX_NODES = 5000


class Slot(NamedTuple):
    """What stands for a value of the body in one turn, and its contents where they are small and fixed."""

    operand: Operand
    array: np.ndarray | None


def _preconditions(ctx: NodeFacts) -> None:
    body = ctx.node.bodies["body"]
    require(not any(node.bodies for node in body.nodes), "its body has a subgraph of its own")
    count, start = ctx.node.input(0), ctx.node.input(1)
    ctx.require_constant(count, start)


@replaces("Loop", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Repeats the body of a Loop that runs a fixed number of times.

        Before: Loop(3, body, x)
        After:  body(body(body(x)))

    Preconditions:
    - The trip count is constant. A condition follows from constants and counters, as Keras and TorchScript write it.
    - The body has no subgraph of its own, runs at least once, and unrolls to at most 5000 nodes.
    """
    body, count, start = ctx.node.bodies["body"], ctx.node.input(0), ctx.node.input(1)
    limit = ctx.constant(count).item() if count else math.inf
    lasting = outer_slots(ctx, body)
    carried = [lasting[ctx.input(index)] for index in range(2, len(ctx.node.inputs))]
    scans: list[list[Operand]] = []
    goes_on = ctx.constant(start).item() if start else True
    while goes_on and len(scans) < limit:
        require(len(scans) * max(len(body.nodes), 1) < MAX_NODES, f"it would grow to more than {MAX_NODES} nodes")
        counters = map(partial(_counter, ctx), body.inputs, (np.int64(len(scans)), np.True_))
        condition, *results = turn(ctx, body, lasting | dict(zip(body.inputs, [*counters, *carried], strict=True)))
        carried = results[: len(carried)]
        scans.append([ctx.with_axes("Unsqueeze", result.operand, [0]) for result in results[len(carried) :]])
        if start:  # without one, the standard has the body's condition ignored
            if condition.array is None:
                raise NotApplicableError("its condition is only known at run time")
            goes_on = condition.array.item()
    require(scans, "it never runs")
    return [slot.operand for slot in carried] + [ctx.concat(parts, 0) for parts in zip(*scans, strict=True)]


def outer_slots(ctx: RewriteContext, body: Graph) -> dict[Value, Slot]:
    """Returns what is the same in every turn: the values that the node reads, and the body's constants."""
    slots = {value: Slot(value, _small(ctx, value)) for value in ctx.node.reads}
    return slots | {value: _copied(ctx, value) for value in body.values.values() if value.is_constant}


def turn(ctx: RewriteContext, body: Graph, slots: dict[Value, Slot]) -> list[Slot]:
    """Writes the body once. Counters are worked out and not copied, because importers fold them badly."""
    for node in (node for node in body.nodes if node.op != "Constant"):
        inputs = [slots[value] if value else Slot(None, None) for value in node.inputs]
        if node.op == "Identity":
            results = inputs
        elif arrays := _evaluated(ctx, node, inputs):
            results = [Slot(array, array) for array in arrays]
        else:
            made = ctx.add(node.proto, [slot.operand for slot in inputs], len(node.outputs))
            results = [Slot(value, None) for value in made]
        slots |= {value: slot for value, slot in zip(node.outputs, results, strict=True) if value}
    return [slots[value] for value in body.outputs]


def _evaluated(ctx: RewriteContext, node: Node, inputs: list[Slot]) -> list[np.ndarray]:
    types = [ctx.facts.plan.first.type(value) for value in node.outputs]
    is_small = all(known.sizes is not None and math.prod(known.sizes) <= SMALL for known in types)
    if not is_small or any(slot.array is None and slot.operand is not None for slot in inputs):
        return []
    return constant_folding.evaluate(node, [slot.array for slot in inputs], [(t.dtype, t.sizes or ()) for t in types])


def _small(ctx: NodeFacts, value: Value) -> np.ndarray | None:
    is_small = math.prod(ctx.facts.plan.first.type(value).sizes or ()) <= SMALL
    return ctx.facts.stored(value) if is_small else None


def _copied(ctx: RewriteContext, constant: Value) -> Slot:
    return Slot(ctx.resolve(ctx.constant(constant)), _small(ctx, constant))


def _counter(ctx: RewriteContext, value: Value, content: np.generic) -> Slot:
    array = np.full(ctx.facts.plan.first.type(value).sizes or (), content)
    return Slot(array, array)
