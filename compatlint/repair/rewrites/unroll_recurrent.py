from __future__ import annotations

import numpy as np

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_MAX_STEPS = 256
_GATES = {"RNN": 1, "GRU": 3, "LSTM": 4}


def _preconditions(ctx: NodeFacts) -> None:
    require(
        set(ctx.attributes) <= {"hidden_size", "direction", "linear_before_reset", "layout", "input_forget"},
        "it has activations or a clip of its own",
    )
    require(
        not any((ctx.attribute("layout"), ctx.attribute("input_forget"), ctx.node.input(4), ctx.node.input(7))),
        "it has peepholes, sequence lengths, a coupled gate or its batch first",
    )
    require(ctx.size(ctx.x, 0) <= _MAX_STEPS, f"it has more than {_MAX_STEPS} steps")
    ctx.require_static(ctx.x, 2)
    ctx.require_constant(*ctx.node.inputs[1:4])


@replaces("LSTM GRU RNN", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Writes out each step of a recurrent layer with a fixed sequence length.

        Before: LSTM(x[T])
        After:  Concat(h[1], ..., h[T]), with h[t] = cell(x[t], h[t - 1]) written as Gemm and activations

    Preconditions:
    - The layer has the default activations and layout, and no clip, peepholes, sequence lengths or coupled gate.
    - The weights are constant. The input's width and length are static, with at most 256 steps.
    """
    directions = {"forward": [False], "reverse": [True], "bidirectional": [False, True]}[ctx.attribute("direction")]
    hidden = ctx.size(ctx.input(2), 2)
    runs = [_run(ctx, index, backwards) for index, backwards in enumerate(directions)]
    steps = [ctx.concat([ctx.reshape(h, [1, 1, None, hidden]) for h in history], 0) for history, _ in runs]
    finals = zip(*(state for _, state in runs), strict=True)
    return [ctx.concat(steps, 1), *(ctx.concat([ctx.reshape(s, [1, None, hidden]) for s in f], 0) for f in finals)]


def _run(ctx: RewriteContext, direction: int, backwards: bool) -> tuple[list[Operand], list[Operand]]:
    """The hidden state after each step, and the final states."""
    op, length, width = ctx.node.op, ctx.size(ctx.x, 0), ctx.size(ctx.x, 2)
    w, r = (np.split(ctx.constant(ctx.input(k))[direction].T, _GATES[op], 1) for k in (1, 2))
    hidden = len(r[0])
    biases = ctx.constant(b)[direction] if (b := ctx.node.input(3)) else np.zeros(2 * hidden * len(w), w[0].dtype)
    w_bias, r_bias = biases.reshape(2, len(w), 1, hidden)

    def initial(value: Value | None, x: Operand) -> Operand:
        if value is None:
            return ctx.op("MatMul", x, np.zeros_like(w[0]))
        return ctx.reshape(ctx.slice(value, 0, direction, direction + 1), [None, hidden])

    def recurrent(gate: int, h: Operand) -> Operand:
        return ctx.op("Gemm", h, r[gate].T, r_bias[gate][0], transB=1)

    def activated(function: str, gate: int, x: Operand, memory: Operand) -> Operand:
        return ctx.op(function, ctx.op("Add", ctx.op("Gemm", x, w[gate].T, w_bias[gate][0], transB=1), memory))

    history: dict[int, Operand] = {}
    state: list[Operand] = []
    for step in range(length)[:: -1 if backwards else 1]:
        x = ctx.reshape(ctx.slice(ctx.x, 0, step, step + 1), [None, width])
        state = state or [initial(ctx.node.input(k), x) for k in ((5, 6) if op == "LSTM" else (5,))]
        h = state[0]
        if op == "RNN":
            state = [activated("Tanh", 0, x, recurrent(0, h))]
        elif op == "GRU":
            update, reset = (activated("Sigmoid", gate, x, recurrent(gate, h)) for gate in (0, 1))
            is_linear = ctx.attribute("linear_before_reset")
            memory = ctx.op("Mul", reset, recurrent(2, h)) if is_linear else recurrent(2, ctx.op("Mul", reset, h))
            fresh = activated("Tanh", 2, x, memory)
            state = [ctx.op("Add", fresh, ctx.op("Mul", update, ctx.op("Sub", h, fresh)))]
        else:
            write, read, keep, fresh = (
                activated("Tanh" if g == 3 else "Sigmoid", g, x, recurrent(g, h)) for g in range(4)
            )
            cell = ctx.op("Add", ctx.op("Mul", keep, state[1]), ctx.op("Mul", write, fresh))
            state = [ctx.op("Mul", read, ctx.op("Tanh", cell)), cell]
        history[step] = state[0]
    return [history[step] for step in range(length)], state
