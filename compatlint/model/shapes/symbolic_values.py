"""Follows shape arithmetic element by element, through small tensors that mix numbers and formulas."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto

from compatlint.model import operators
from compatlint.model.graph import Node
from compatlint.model.shapes import algebra, constant_folding
from compatlint.model.shapes.algebra import Formula, Size, exceeds

Element = Size | float | bool | None  # None when nothing is known of it

INTEGERS = (TensorProto.INT32, TensorProto.INT64)
_FLOATS = (TensorProto.FLOAT, TensorProto.DOUBLE)
_EXACT_IN_FLOAT = 256  # a size times this many halves, quarters and so on is not rounded
_MOVES = operators.DATA_MOVEMENT.intersection(constant_folding.OPERATORS) - {"Where"}


def exact(element: Element) -> Size | None:
    """Converts an element to an exact size, or returns None for a float whose arithmetic would be rounded."""
    if isinstance(element, float):
        return _unrounded(Fraction(element)) if np.isfinite(element) else None
    return element


def _unrounded(size: Size | None) -> Size | None:
    if size is None or _EXACT_IN_FLOAT % algebra.denominator(size):
        return None
    return size if algebra.largest_factor(size) * algebra.denominator(size) <= _EXACT_IN_FLOAT else None


def _less(a: Size, b: Size) -> bool | None:
    # The difference is a multiple of `step`, so it is at least 0 as soon as it exceeds -step.
    step = Fraction(1, algebra.denominator(a - b))
    return True if exceeds(b - a, 0) else False if exceeds(a - b, -step) else None


def _equal(a: Size, b: Size) -> bool | None:
    return True if a == b else False if exceeds(a - b, 0) or exceeds(b - a, 0) else None


def _negated(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


def _truncated(size: Size) -> Size | None:
    if algebra.denominator(size) == 1:
        return size
    return algebra.floor(size) if _less(size, 0) is False else None


def _divided(a: Size, b: Size) -> Size | None:
    ratio = algebra.quotient(a, b)
    return None if ratio is None else _truncated(ratio)


def _remainder(a: Size, b: Size) -> Size | None:
    return a - b * algebra.floor(a, b) if isinstance(b, int) and b > 0 else None


_ON_NUMBERS: dict[str, Callable[..., Element]] = {
    "Abs": lambda a: a if _less(a, 0) is False else None,
    "Add": operator.add,
    "Equal": _equal,
    "Greater": lambda a, b: _less(b, a),
    "GreaterOrEqual": lambda a, b: _negated(_less(a, b)),
    "Less": _less,
    "LessOrEqual": lambda a, b: _negated(_less(b, a)),
    "Mul": operator.mul,
    "Neg": operator.neg,
    "Sub": operator.sub,
}
_ON_INTEGERS: dict[str, Callable[..., Any]] = _ON_NUMBERS | {
    "Div": _divided,
    "Max": lambda *sizes: reduce(algebra.maximum, sizes),
    "Min": lambda *sizes: reduce(algebra.minimum, sizes),
    "Mod": _remainder,
}
_ON_FLOATS: dict[str, Callable[..., Any]] = _ON_NUMBERS | {
    "Ceil": algebra.ceiling,
    "Div": algebra.quotient,
    "Floor": algebra.floor,
}
_REDUCTIONS = {"ReduceMax": "Max", "ReduceMin": "Min", "ReduceProd": "Mul", "ReduceSum": "Add"}
_ELEMENTWISE = {*_ON_INTEGERS, *_ON_FLOATS, "And", "Cast", "Not", "Or", "Where"}
OPERATORS = {*_MOVES, *_REDUCTIONS, *_ELEMENTWISE}


def _cast(element: Size, source: int, target: int) -> Element:
    if target == TensorProto.BOOL:
        return _negated(_equal(element, 0))
    if target in INTEGERS and source in _FLOATS:
        return _truncated(element)
    return element if target in INTEGERS + _FLOATS else None


def _compute(node: Node, source: int, target: int, *elements: Element) -> Element:
    """One element of the output, of type `target`, from one element of each input, of type `source`."""
    if node.op == "Where":
        condition, chosen, other = elements
        return (chosen if chosen == other else None) if condition is None else chosen if condition else other
    if None in elements:
        return None
    if not any(isinstance(element, Formula) for element in elements):
        arrays: list[Any] = [np.array(element, onnx.helper.tensor_dtype_to_np_dtype(source)) for element in elements]
        return next((array.item() for array in constant_folding.evaluate(node, arrays, [(target, ())])), None)
    sizes: list[Any] = [exact(element) for element in elements]
    if None in sizes or (node.op == "Mod" and node.attribute("fmod") and _less(sizes[0], 0) is not False):
        return None
    function = (_ON_INTEGERS if source in INTEGERS else _ON_FLOATS).get(node.op)
    result: Any = _cast(sizes[0], source, target) if node.op == "Cast" else function(*sizes) if function else None
    if target not in _FLOATS:
        return result
    result = _unrounded(result)
    return result if result is None or isinstance(result, Formula) else float(result)


def evaluate(node: Node, inputs: list[np.ndarray | None], source: int, target: int) -> list[np.ndarray]:
    """Computes a node's outputs as arrays of elements, which the caller reshapes.

    Inputs that are not constant hold objects. `source` and `target` are the element types of the first input and the
    first output.
    """
    arrays = [array.astype(object) for array in inputs if array is not None]
    controls = inputs[1:] if node.op != "Concat" else []
    if node.op in _ELEMENTWISE:
        each = np.frompyfunc(lambda *elements: _compute(node, source, target, *elements), len(arrays), 1)
        return [np.asarray(each(*arrays), object)]
    if node.op in _REDUCTIONS:
        is_whole = target in INTEGERS and arrays[0].ndim == 1 and not node.attribute("noop_with_empty_axes")
        return [np.asarray(reduce(_ON_INTEGERS[_REDUCTIONS[node.op]], arrays[0]), object)] if is_whole else []
    if any(array is not None and array.dtype == object for array in controls):
        return []
    moved = constant_folding.OPERATORS[node.op](node, *arrays[: len(inputs) - len(controls)], *controls)
    return [np.asarray(array, object) for array in (moved if isinstance(moved, list) else [moved])]
