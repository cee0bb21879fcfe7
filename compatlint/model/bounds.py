"""Bounds the elements of each tensor from the graph alone, by interval arithmetic that also tracks NaN."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
import onnx

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.model.shapes.plan import SizePlan

LONGEST_AXIS = 1 << 23  # part of what docs/fixes.md calls a valid input
_LAYER_PEAK = 1e18  # likewise; in float32, the product of two such values is finite


class Bounds(NamedTuple):
    """An interval that holds every element of a tensor.

    An element may also be NaN if `nan` is set. An infinite bound can be reached.
    """

    low: float = -math.inf
    high: float = math.inf
    nan: bool = True

    @property
    def peak(self) -> float:
        """The largest magnitude."""
        return max(-self.low, self.high)

    @property
    def is_finite(self) -> bool:
        """Whether no element can be infinite or NaN."""
        return not self.nan and self.peak < math.inf

    @property
    def holds_zero(self) -> bool:
        """Whether an element can be zero."""
        return self.low <= 0 <= self.high

    def union(self, other: Bounds) -> Bounds:
        """Returns the smallest bounds that contain both."""
        return Bounds(min(self.low, other.low), max(self.high, other.high), self.nan or other.nan)

    def within(self, low: float, high: float) -> Bounds:
        """Returns the bounds after clipping to `low` and `high`."""
        return Bounds(min(max(self.low, low), high), min(max(self.high, low), high), self.nan)


ANYTHING = Bounds()
_ZERO, _ONE = Bounds(0, 0, False), Bounds(1, 1, False)


def bounds_of(array: np.ndarray) -> Bounds:
    """Returns the bounds of an array's elements."""
    if array.dtype.kind not in "biuf":
        return ANYTHING
    low, high = (float(array.min()), float(array.max())) if array.size else (0, 0)
    return ANYTHING if math.isnan(low) else Bounds(low, high, False)


def _negated(a: Bounds) -> Bounds:
    return Bounds(-a.high, -a.low, a.nan)


def _absolute(a: Bounds) -> Bounds:
    return Bounds(max(a.low, -a.high, 0), a.peak, a.nan)


def _hull(corners: list[float], nan: bool) -> Bounds:
    return ANYTHING if any(map(math.isnan, corners)) else Bounds(min(corners), max(corners), nan)


def _sum(a: Bounds, b: Bounds) -> Bounds:
    return _hull([x + y for x in a[:2] for y in b[:2]], a.nan or b.nan)


def _product(a: Bounds, b: Bounds) -> Bounds:
    zero_by_infinity = (a.holds_zero and b.peak == math.inf) or (b.holds_zero and a.peak == math.inf)
    return _hull([x * y if x and y else 0 for x in a[:2] for y in b[:2]], a.nan or b.nan or zero_by_infinity)


def _quotient(a: Bounds, b: Bounds) -> Bounds:
    return ANYTHING if b.holds_zero else _product(a, Bounds(1 / b.high, 1 / b.low, b.nan))


def _larger(a: Bounds, b: Bounds) -> Bounds:
    # Runtimes differ on whether a NaN wins, so where there may be one, either operand may come through.
    return a.union(b) if a.nan or b.nan else Bounds(max(a.low, b.low), max(a.high, b.high), False)


def _smaller(a: Bounds, b: Bounds) -> Bounds:
    return _negated(_larger(_negated(a), _negated(b)))


def _rising(function: Callable[[float], float], start: float = -math.inf) -> Callable[[Bounds], Bounds]:
    """For a function that never falls, and is NaN before `start`."""
    return lambda a: Bounds(function(max(a.low, start)), function(max(a.high, start)), a.nan or a.low < start)


def _to_whole(a: Bounds) -> Bounds:
    return Bounds(float(np.floor(a.low)), float(np.ceil(a.high)), a.nan)


def _hull_of_all(*operands: Bounds) -> Bounds:
    return reduce(Bounds.union, operands)


# Operators whose result follows from the bounds of all their inputs.
_ARITHMETIC: dict[str, Callable[..., Bounds]] = {
    "Abs": _absolute,
    "Add": _sum,
    "Concat": _hull_of_all,
    "Div": _quotient,
    "Exp": _rising(lambda x: math.exp(x) if x < 700 else math.inf),
    "Log": _rising(lambda x: math.log(x) if x else -math.inf, 0),
    "Max": lambda *operands: reduce(_larger, operands),
    "Min": lambda *operands: reduce(_smaller, operands),
    "Mod": lambda a, b: Bounds(-b.peak, b.peak, not a.is_finite or b.nan or b.holds_zero),
    "Mul": _product,
    "Neg": _negated,
    "Range": lambda start, limit, _: start.union(limit),
    "Relu": lambda a: a.within(0, math.inf),
    "Sqrt": _rising(math.sqrt, 0),
    "Sub": lambda a, b: _sum(a, _negated(b)),
    "Sum": lambda *operands: reduce(_sum, operands),
    "Where": lambda condition, a, b: a if condition.low else a.union(b) if condition.high else b,
    "IsNaN": lambda a: Bounds(0, int(a.nan), False),
    **dict.fromkeys(("Ceil", "Floor", "Round"), _to_whole),
    **dict.fromkeys(("Sigmoid", "HardSigmoid"), lambda a: Bounds(0, 1, a.nan)),
    **dict.fromkeys(("Tanh", "Erf", "Sign"), lambda a: Bounds(-1, 1, a.nan)),
    **dict.fromkeys(("Sin", "Cos", "Softsign"), lambda a: Bounds(-1, 1, not a.is_finite)),
    "Hardmax": lambda _: Bounds(0, 1, False),
    "Softmax": lambda a: Bounds(0, 1, not a.is_finite),
    **dict.fromkeys(("Gelu", "HardSwish", "Mish"), lambda a: Bounds(-1, max(a.high, 0), not a.is_finite)),
}
_PICKS = operators.COPYING | operators.EXTREMES  # each element of the result is one of the first input's
_LAYERS = operators.LAYERS | operators.NORMALIZATIONS
_OTHERS = {"Cast", "Clip", "CumSum", "ReduceSum", "Pad", "Trilu", "LeakyRelu", "PRelu", "Pow", "DequantizeLinear"}
_FOLLOWED = _ARITHMETIC.keys() | _PICKS | operators.AVERAGING | _OTHERS


class BoundsAnalysis:
    """Computes the bounds of a model's values on demand.

    Followed: constants, element types, arithmetic, activations, moves, indices and sizes. An integer that a Gather uses
    as an index is in range, or the original would fail. Any other operator, and a float input, may give anything. With
    `trusts_layers`, what a convolution, a matrix product or a normalisation gives is finite.
    """

    def __init__(
        self, plan: SizePlan, stored: Callable[[Value], np.ndarray | None], *, trusts_layers: bool = False
    ) -> None:
        self._plan, self._stored, self._trusts_layers = plan, stored, trusts_layers
        self.known: dict[Value, Bounds] = {}

    def of(self, value: Value) -> Bounds:
        """Returns the bounds of a value."""
        pending = [value]  # not by recursion: graphs are deeper than Python's stack
        while pending:
            current = pending[-1]
            if current in self.known:
                pending.pop()
            elif (array := self._stored(current)) is not None:
                self.known[current] = bounds_of(array)
            elif missing := [source for source in _sources(current) if source not in self.known]:
                pending += missing
            else:
                self.known[current] = self._as_index(current, self._in_type(current, self._derived(current)))
        return self.known[value]

    def _derived(self, value: Value) -> Bounds:
        node = value.producer
        if not node:
            return ANYTHING
        if (positions := self._positions(node, value)) is not None:
            return Bounds(0, positions, False)
        if node.op == "ConstantOfShape":
            return bounds_of(onnx.numpy_helper.to_array(fill)) if (fill := node.attribute("value")) else _ZERO
        divides_by_zero = node.op in operators.NORMALIZATIONS and node.attribute("epsilon") == 0  # at a constant row
        if node.op in _LAYERS and self._trusts_layers and self._dtype(value).kind == "f" and not divides_by_zero:
            peak = min(_LAYER_PEAK, float(np.finfo(self._dtype(value)).max))
            return Bounds(-peak, peak, False)
        operands = [self.known[source] for source in _sources(value)]
        if not operands:
            return ANYTHING
        if node.op == "Mul" and node.inputs[0] is node.inputs[1]:
            return _product(*map(_absolute, operands))
        if node.op in _ARITHMETIC:
            return _ARITHMETIC[node.op](*operands)
        return operands[0] if node.op in _PICKS else self._other(node, operands[0])

    def _other(self, node: Node, x: Bounds) -> Bounds:
        def setting(name: str, index: int, default: float) -> Bounds:
            given, number = node.input(index), node.attribute(name, default)
            return self.known[given] if given else Bounds(number, number, False)

        match node.op:
            case "Cast":
                return x
            case "Clip":
                return _smaller(_larger(x, setting("min", 1, -math.inf)), setting("max", 2, math.inf))
            case "Pad" | "Trilu":
                return x.union(setting("value", 2, 0))
            case "LeakyRelu" | "PRelu":
                return x.union(_product(x, setting("alpha", 1, 0)))
            case "Pow":
                return _product(_absolute(x), _absolute(x)) if setting("", 1, 0) == (2, 2, False) else ANYTHING
            case "DequantizeLinear":
                return _product(_sum(x, _negated(setting("", 2, 0))), setting("", 1, 1))
            case "CumSum" | "ReduceSum":
                return _product(x, Bounds(0, self._terms(node), False))
        if not x.is_finite or node.attribute("extrapolation_value"):
            return ANYTHING
        return Bounds(-2 * x.peak, 2 * x.peak, False)  # an average may count padding, and a cubic overshoots

    def _positions(self, node: Node, value: Value) -> float | None:
        """The largest index or size, if that is what the value holds."""
        if node.op in ("ArgMax", "ArgMin") or (node.op == "TopK" and value is node.outputs[1]):
            return self._length(node.reads[0], node.attribute("axis", -1)) - 1
        if node.op in ("Shape", "NonZero"):
            return max(self._lengths(node.reads[0]), default=1)
        if node.op == "NonMaxSuppression":
            return max(self._lengths(node.reads[1]))
        if node.op == "Size" or (node.op == "MaxPool" and value is not node.outputs[0]):
            return math.prod(self._lengths(node.reads[0]))
        return None

    def _lengths(self, value: Value) -> list[float]:
        shape, dynamic = self._plan.first.type(value).shape, self._plan.dynamic_axes(value)
        if shape is None or dynamic is None:
            return [math.inf]
        return [LONGEST_AXIS if k in dynamic else int(size or 0) for k, size in enumerate(shape)]

    def _length(self, value: Value, axis: int) -> float:
        lengths = self._lengths(value)
        return lengths[axis] if -len(lengths) <= axis < len(lengths) else math.inf

    def _terms(self, node: Node) -> float:
        """At most how many elements go into one sum."""
        given = node.input(1)
        axes = self._stored(given) if given else node.attribute("axes")
        if axes is None or not np.size(axes):
            return math.prod(self._lengths(node.reads[0]))
        return math.prod(self._length(node.reads[0], int(axis)) for axis in np.ravel(axes))

    def _dtype(self, value: Value) -> np.dtype:
        code = self._plan.first.type(value).dtype
        return np.dtype(onnx.helper.tensor_dtype_to_np_dtype(code) if code else object)

    def _in_type(self, value: Value, exact: Bounds) -> Bounds:
        """What is left of exact bounds after truncation, wrapping, overflow and underflow."""
        dtype = self._dtype(value)
        if dtype.kind == "b":
            return exact if exact in (_ZERO, _ONE) else Bounds(0, 1, False)
        if dtype.kind in "iu":
            limits, whole = np.iinfo(dtype), _to_whole(exact)
            fits = not whole.nan and limits.min <= whole.low and whole.high <= limits.max
            return whole if fits else Bounds(limits.min, limits.max, False)
        if dtype.kind != "f":
            return ANYTHING
        largest, tiny = float(np.finfo(dtype).max), float(np.finfo(dtype).tiny)
        low = -math.inf if exact.low < -largest else 0 if 0 < exact.low < tiny else min(exact.low, largest)
        high = math.inf if exact.high > largest else 0 if -tiny < exact.high < 0 else max(exact.high, -largest)
        return Bounds(low, high, exact.nan)

    def _as_index(self, value: Value, bounds: Bounds) -> Bounds:
        if self._dtype(value).kind not in "iu":
            return bounds
        copies = [value]
        for copy in copies:
            for reader in (reader for reader in copy.readers if not reader.graph.owner):  # a branch may not run
                if reader.op == "Gather" and reader.input(1) is copy:
                    length = self._length(reader.reads[0], reader.attribute("axis"))
                    bounds = bounds.within(-length, length - 1)
                elif reader.input(0) is copy and (reader.op in operators.REORDERING or self._is_widening(reader)):
                    copies += reader.writes
        return bounds

    def _is_widening(self, node: Node) -> bool:
        return node.op == "Cast" and self._dtype(node.writes[0]) == np.int64


def _sources(value: Value) -> Sequence[Value]:
    node = value.producer
    if not node or node.op not in _FOLLOWED:
        return ()
    return node.reads[:1] if node.op in _PICKS or node.op in operators.AVERAGING else node.reads
