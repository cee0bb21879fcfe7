"""Proves which sizes and values are the same at every input size."""

from __future__ import annotations

import math
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress

import numpy as np
import onnx

from compatlint.model import operators
from compatlint.model.constness import is_random
from compatlint.model.graph import Graph, Node, Value
from compatlint.model.io.load import Model
from compatlint.model.shapes import algebra, symbolic_values
from compatlint.model.shapes.algebra import Formula, Size
from compatlint.model.shapes.formulas import Operands, output_dims
from compatlint.model.shapes.inference import Shapes
from compatlint.model.types import UNKNOWN, Dim, Type, common, symbol

_SHORT = 64  # elements; shapes and pads have fewer


class SymbolicShapes(Shapes):
    """Shape inference with a formula for each dynamic dimension. A string in a shape names its formula.

    Followed: broadcasting, windows, slices, pads, resizing, reshapes, arithmetic on shapes element by element, and
    branches, loops and functions. Every other operator is left to onnx, and each size that it cannot give becomes a new
    unknown. Of declared shapes, only those of the model's inputs are believed.

    What it finds holds wherever the model runs, provided that no pooled tensor and no input outside `may_be_empty` is
    empty, that dims with one name are equal, and that no size is so large that a float cannot hold it.
    """

    def __init__(self, model: Model, inputs: Mapping[str, Sequence[Dim]], may_be_empty: Container[object] = ()) -> None:
        """`inputs` holds shapes to take in place of the declared ones.

        `may_be_empty` holds the input dimensions that can be 0, by name, or else as an input's name and an axis.
        """
        self._inputs, self._may_be_empty = inputs, may_be_empty
        self._formulas: dict[str, Formula] = {}
        self._names: dict[Formula, str] = {}
        self._elements: dict[Value, np.ndarray] = {}
        self._fixed: set[Value] = set()
        self._carried: dict[Node, list[Type]] = {}
        super().__init__(model)

    def dims(self, value: Value | None) -> list[Size] | None:
        """Returns a value's dimensions as numbers and formulas, or None if its rank is not proved."""
        shape = self.type(value).shape
        return None if shape is None else [d if isinstance(d, int) else self._formulas[str(d)] for d in shape]

    def operands(self, node: Node) -> Operands:
        """Returns what is proved of a node's inputs."""
        return Operands(node, self.dims, self._contents)

    def is_fixed(self, value: Value) -> bool:
        """Whether the value's contents are the same for every input, of every size."""
        return value.is_constant or value in self._fixed or value in self.data

    def type(self, value: Value | None) -> Type:
        """Returns a value's type, with only the dimensions that are proved."""
        if value is None:
            return UNKNOWN
        if (known := self.types.get(value)) is None:
            known = self.types[value] = value.declared if value.tensor is not None else self._completed(UNKNOWN, value)
        return known

    def _input_type(self, value: Value) -> Type:
        shape = self._inputs.get(value.name, value.declared.shape)
        if shape is None:
            return value.declared
        sizes = (d if isinstance(d, int) else self._input_size(symbol(d), (value.name, k)) for k, d in enumerate(shape))
        return value.declared._replace(shape=tuple(map(self._dim, sizes)))

    def _input_size(self, name: str | None, axis: tuple[str, int]) -> Size:
        low = 0 if (name or axis) in self._may_be_empty else 1
        return algebra.unknown(name and (name, low), low=low)

    def _dim(self, size: Size | None) -> Dim:
        if not isinstance(size, Formula):
            return size if isinstance(size, int) else None
        if size not in self._names:
            # As the size of an axis it cannot be negative, which later proofs can use.
            clamped = algebra.maximum(0, size)
            if not isinstance(clamped, Formula):
                return int(clamped)
            self._names[size] = self._names.setdefault(clamped, f"#{len(self._names)}")
            self._formulas[self._names[size]] = clamped
        return self._names[size]

    def _completed(self, inferred: Type, value: Value) -> Type:
        if not inferred.known:
            # Nothing but the declaration gives the rank of what an unknown operator returns.
            is_foreign = value.producer and not value.producer.schema and not value.producer.bodies
            shape = value.declared.shape if is_foreign else None
            inferred = value.declared.without_shape()._replace(shape=shape and (None,) * len(shape))
        if inferred.shape is None or all(isinstance(d, int) or d in self._formulas for d in inferred.shape):
            return inferred
        dims = (
            d if isinstance(d, int) or d in self._formulas else self._dim(algebra.unknown(low=0))
            for d in inferred.shape
        )
        return inferred._replace(shape=tuple(dims))

    def _operator(self, node: Node) -> tuple[list[Type], str | None]:
        types, problem = super()._operator(node)
        if node.op == "Einsum":  # onnx does not broadcast there
            types = [known._replace(shape=known.shape and (None,) * len(known.shape)) for known in types]
        if all(known.shape is not None and None not in known.shape for known in types):
            return types, problem
        refined, formulas = types.copy(), output_dims(self.operands(node))
        for k, (known, sizes) in enumerate(zip(types, formulas, strict=False)):
            shape = (None,) * len(sizes) if known.shape is None else known.shape
            if len(shape) == len(sizes):
                dims = (self._dim(size) if dim is None else dim for dim, size in zip(shape, sizes, strict=True))
                refined[k] = known._replace(shape=tuple(dims))
        return refined, problem

    def _contents(self, value: Value | None) -> np.ndarray | None:
        """The elements of a small tensor. Integers that depend on the input's contents are unknowns of their own."""
        known = self.value(value)
        if value is None or known is not None:
            return known
        dtype, sizes = self.type(value).dtype, self.type(value).sizes
        if value not in self._elements and dtype in symbolic_values.INTEGERS and _is_short(sizes):
            self._keep(value, np.full(sizes or (), None))
        return self._elements.get(value)

    def _keep(self, value: Value, array: np.ndarray) -> None:
        known, listed = self.type(value), array.reshape(-1).tolist()
        if known.dtype in symbolic_values.INTEGERS:
            listed = [algebra.unknown() if element is None else element for element in listed]
        if any(element is None or isinstance(element, Formula) for element in listed):
            self._elements[value] = np.array(listed, object).reshape(known.sizes)
        else:
            self.data[value] = np.array(listed, onnx.helper.tensor_dtype_to_np_dtype(known.dtype)).reshape(known.sizes)

    def _evaluate(self, node: Node) -> None:
        super()._evaluate(node)
        if not node.writes or node.writes[0] in self.data:
            return
        if all(map(self.is_fixed, node.reads)) and not is_random(node):
            self._fixed.update(node.writes)
        elif all(_is_short(self.type(value).sizes) for value in node.writes):
            # A malformed node, or a formula that grows without end, leaves the elements unknown.
            with suppress(ArithmeticError, LookupError, TypeError, ValueError):
                for value, array in zip(node.outputs, self._computed(node), strict=False):
                    if value:
                        self._keep(value, array)

    def _computed(self, node: Node) -> list[np.ndarray]:
        if node.op in operators.READS_ONLY_SHAPE and (dims := self.dims(node.input(0))) is not None:
            part = dims[node.attribute("start", 0) : node.attribute("end")]
            return [np.array(part if node.op == "Shape" else math.prod(dims), object)]  # type: ignore[arg-type]
        if node.op not in symbolic_values.OPERATORS:
            return []
        inputs = [self._contents(value) for value in node.inputs]
        if any(value and array is None for value, array in zip(node.inputs, inputs, strict=True)):
            return []
        return symbolic_values.evaluate(node, inputs, self.type(node.input(0)).dtype, self.type(node.writes[0]).dtype)

    def _pass_on(self, source: Value | None, target: Value) -> None:
        super()._pass_on(source, target)
        if source in self._elements:
            self._elements[target] = self._elements[source]
        if source and self.is_fixed(source):
            self._fixed.add(target)

    def _loop(self, node: Node, body: Graph) -> list[Type]:
        """Infers a loop to a fixed point, dropping whatever changes from one iteration to the next."""
        carried = [self.type(value) for value in node.inputs[2:]]
        # A loop in a loop goes on from where it was, or the work would double with each level.
        carried = [common(a, b) for a, b in zip(carried, self._carried.get(node, carried), strict=False)]
        while (outputs := self._iteration(body, carried))[: len(carried)] != carried:
            carried = self._carried[node] = outputs[: len(carried)]
            graphs = [graph for inner in (node, *body.walk()) for graph in inner.bodies.values()]
            for value in (value for graph in graphs for value in graph.values.values()):
                self.data.pop(value, None)
                self._elements.pop(value, None)
                self._fixed.discard(value)
        return outputs


def _is_short(sizes: tuple[int, ...] | None) -> bool:
    return sizes is not None and math.prod(sizes) <= _SHORT
