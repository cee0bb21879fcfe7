"""Lists the pairs of sizes that a graph's operators need to be equal."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from compatlint.model import operators
from compatlint.model.graph import FUNCTION_BODY, Graph, Node
from compatlint.model.shapes.algebra import Size
from compatlint.model.shapes.formulas import NoFormulaError, Operands
from compatlint.model.shapes.symbolic import SymbolicShapes


class Equation(NamedTuple):
    """Two sizes that `node` needs to be equal. With `broadcasts`, either may be 1 instead."""

    node: Node
    left: Size
    right: Size
    broadcasts: bool


_Pairs = Iterator[tuple[Size, Size, bool]]
# The positions of the new keys, of the cache, and then of the inputs that span both.
ATTENTION = {
    "Attention": (1, 4, 3),
    "com.microsoft.Attention": (0, 4, 3, 5),
    "com.microsoft.GroupQueryAttention": (1, 3, 6),
    "com.microsoft.MultiHeadAttention": (1, 6, 4, 5),
}


def equations(symbolic: SymbolicShapes, taken: Graph | None = None) -> list[Equation]:
    """Returns the equations that do not hold already, for the nodes that always run and those of the branch `taken`."""
    found = []
    for node in (*_always_run(symbolic.model.graph), *(_always_run(taken) if taken else ())):
        if pairs := _PAIRS.get(node.op):
            with suppress(NoFormulaError, ArithmeticError, LookupError, TypeError):
                found += [Equation(node, *pair) for pair in pairs(symbolic.operands(node)) if pair[0] != pair[1]]
    return found


def attended_length(operands: Operands) -> Size | None:
    """Returns the length of an attention operator's cache plus that of its new keys; None for any other node."""
    if (positions := ATTENTION.get(operands.node.op)) is None:
        return None
    new, past = (operands.node.input(k) for k in positions[:2])
    keys, cache = operands.dims_of(new or operands.node.input(0)), operands.dims_of(past) if past else [0, 0]
    return keys[-2] + cache[-2] if keys and cache and min(len(keys), len(cache)) > 1 else None


def _always_run(graph: Graph) -> Iterator[Node]:
    for node in graph.nodes:
        yield from _always_run(node.bodies[FUNCTION_BODY]) if FUNCTION_BODY in node.bodies else [node]


def _broadcast(shapes: Sequence[Sequence[Size]]) -> _Pairs:
    for sizes in zip_longest(*map(reversed, shapes), fillvalue=1):
        others = [size for size in sizes if size != 1]
        yield from ((others[0], size, True) for size in others[1:])


def _matmul(operands: Operands) -> _Pairs:
    a, b = operands.dims(0), operands.dims(1)
    yield a[-1], b[-2:][0], False
    yield from _broadcast([a[:-2], b[:-2]])


def _gemm(operands: Operands) -> _Pairs:
    node = operands.node
    yield operands.dims(0)[1 - node.attribute("transA")], operands.dims(1)[node.attribute("transB")], False


def _convolution(operands: Operands) -> _Pairs:
    yield operands.dims(0)[1], operands.dims(1)[1] * operands.node.attribute("group"), False


def _concat(operands: Operands) -> _Pairs:
    first, *others = operands.all_dims()
    axis = operands.node.attribute("axis") % len(first)
    yield from ((size, other[k], False) for other in others for k, size in enumerate(first) if k != axis)


def _reshape(operands: Operands) -> _Pairs:
    if (after := operands.dims_of(operands.node.writes[0])) is not None:
        yield math.prod(operands.dims(0)), math.prod(after), False  # type: ignore[arg-type]


def _recurrent(operands: Operands) -> _Pairs:
    yield operands.dims(0)[2], operands.dims(1)[2], False


def _attention(operands: Operands) -> _Pairs:
    op, length = operands.node.op, attended_length(operands)
    # With a shared buffer, the cache has room for the new keys already.
    if length is None or operands.node.attribute("past_present_share_buffer"):
        return
    for k in filter(operands.node.input, ATTENTION[op][2:]):
        if op == "com.microsoft.GroupQueryAttention":
            yield operands.listed(k)[0], length, False
        elif len(mask := operands.dims(k)) > 1 or op == "Attention":  # elsewhere a vector holds lengths
            yield mask[-1], length, True


_PAIRS: dict[str, Callable[[Operands], _Pairs]] = {
    **dict.fromkeys(operators.BROADCASTING, lambda operands: _broadcast(operands.all_dims())),
    **dict.fromkeys(operators.RECURRENT, _recurrent),
    **dict.fromkeys(("MatMul", "MatMulInteger"), _matmul),
    **dict.fromkeys(ATTENTION, _attention),
    "Concat": _concat,
    "Conv": _convolution,
    "Expand": lambda operands: _broadcast([operands.dims(0), operands.listed(1)]),
    "Gemm": _gemm,
    "Reshape": _reshape,
}
