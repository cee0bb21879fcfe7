"""Infers the type of every value, node by node, for one choice of input sizes.

onnx's whole-model inference needs the serialised model and cannot follow shape arithmetic, so it is called on one
node at a time. Equal nodes share one call.
"""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import onnx
from onnx import AttributeProto, NodeProto, TensorProto

from compatlint.budget import checkpoint
from compatlint.model import operators
from compatlint.model.graph import (
    FUNCTION_BODY,
    NEWEST_OPSET,
    Graph,
    InvalidModelError,
    Node,
    Value,
    attribute_defaults,
)
from compatlint.model.io.constants import SMALL
from compatlint.model.io.load import Model
from compatlint.model.shapes import constant_folding
from compatlint.model.shapes.consistency import contradiction, index_out_of_range
from compatlint.model.shapes.contrib import STAND_INS, contrib_types
from compatlint.model.shapes.symbolic_values import INTEGERS
from compatlint.model.shapes.violations import find_violation
from compatlint.model.types import UNKNOWN, Type, common, symbol

Sizes = Mapping[str, Sequence[int]]

_POOLS_CORRECTED = 22  # before this opset, onnx counts a last window that starts in the padding; runtimes drop it
_ERROR_TAGS = re.compile(r"\[\w+Error\] ?|==> Context:.*|\(op_type:[^)]*\): ?|^Node\([^)]*\) ", re.S)

# Outside `SIZED_BY_ANY_INPUT`, only integers after the first input can decide a shape, and here not even those.
_SIZED_BY_NO_INPUT = operators.BROADCASTING | {"Concat"}
_INDEXING = ("Gather", "GatherElements", "GatherND")
_MAX_ANSWERS = 20_000
# Shared by all models, since a repair asks much the same of each candidate.
_answers: dict[object, tuple[list[Type], str | None, str | None]] = {}


class Shapes:
    """The types of a model's values at one choice of input sizes.

    `data` holds the contents of the small values that follow from constants and sizes. `error` is the first node that
    cannot take its inputs. With `stops_at_error`, nothing after it is inferred. `violations` has the nodes that break
    the standard in a way that some runtimes tolerate. `taken` is a branch that runs at these sizes although no constant
    says so, and whose contradictions therefore count.
    """

    def __init__(
        self, model: Model, sizes: Sizes | None = None, *, stops_at_error: bool = False, taken: Graph | None = None
    ) -> None:
        self.model = model
        self.sizes = {name: list(shape) for name, shape in (sizes or {}).items()}
        self.error: InvalidModelError | None = None
        self.violations: dict[Node, str] = {}
        self._stops_at_error, self._taken = stops_at_error, taken
        self._symbols: dict[Any, int] = {}
        self.types = {value: self._input_type(value) for value in model.graph.inputs}
        self.data: dict[Value, np.ndarray] = {}
        self._infer(model.graph, certain=True)

    def type(self, value: Value | None) -> Type:
        """Returns a value's inferred type, or else its declared one."""
        return self.types.get(value, value.declared) if value else UNKNOWN

    def value(self, value: Value | None) -> np.ndarray | None:
        """Returns a value's contents, if they are small and known without running the model."""
        if value is None:
            return None
        return self.model.constants.array(value) if value.is_constant else self.data.get(value)

    def _input_type(self, value: Value) -> Type:
        if value.name not in self.sizes:
            return value.declared
        pairs = zip(value.declared.shape or (), self.sizes[value.name], strict=False)
        self._symbols.update((dim, size) for dim, size in pairs if symbol(dim))
        return value.declared._replace(shape=tuple(self.sizes[value.name]))

    def _infer(self, graph: Graph, certain: bool) -> None:
        """Infers a graph. `certain` is False in a body that may never run, where a contradiction is no fault."""
        certain = certain or graph is self._taken
        constants = self.model.constants
        for node in graph.nodes:
            if node.op == "Constant":  # which can be half of a graph, so it takes the shortest way
                for output in node.writes:
                    known = constants.type(node) if output is node.outputs[0] else UNKNOWN
                    self.types[output] = known if known.dtype else self._completed(known, output)
                continue
            checkpoint()
            types, problem = (self._through_bodies(node, certain), None) if node.bodies else self._operator(node)
            if problem and certain and not self.error:
                self.error = InvalidModelError("onnx/impossible-node", problem, node)
            if self.error and self._stops_at_error:
                return
            for index, value in enumerate(node.outputs):
                if value:
                    self.types[value] = self._completed(types[index] if index < len(types) else UNKNOWN, value)
            if not problem:
                self._evaluate(node)

    def _completed(self, inferred: Type, value: Value) -> Type:
        """Fills in from the declared type only what inference left unknown, since declarations can be stale."""
        declared = value.declared
        if not declared.known or inferred.encoded or inferred.sizes is not None:
            return inferred
        if declared.shape is not None:
            dims = (self._symbols.get(d, d) if isinstance(d, str) else d for d in declared.shape)
            declared = declared._replace(shape=tuple(dims))
        if not inferred.known:
            return declared
        if inferred.shape is None or declared.shape is None or len(inferred.shape) != len(declared.shape):
            return inferred if inferred.shape is not None else inferred._replace(shape=declared.shape)
        pairs = zip(inferred.shape, declared.shape, strict=True)
        return inferred._replace(shape=tuple(a if isinstance(a, int) or b is None else b for a, b in pairs))

    def _operator(self, node: Node) -> tuple[list[Type], str | None]:
        types = [*map(self.type, node.inputs)]
        if node.schema is None:
            return _through_stand_in(node, types) if node.op in STAND_INS else contrib_types(node, types), None
        data: list[np.ndarray | None] = [None] * len(types)
        key: list[object] = [node.settings, *types]
        is_sized_by_any_input, is_sized = node.op in operators.SIZED_BY_ANY_INPUT, node.op not in _SIZED_BY_NO_INPUT
        for k, (dtype, shape, _, encoded) in enumerate(types):
            if not dtype and not encoded and node.inputs[k]:
                return [], None
            can_hold_sizes = is_sized_by_any_input or (k and is_sized and dtype in INTEGERS)
            if can_hold_sizes and len(shape or ()) <= 1 and (array := self.value(node.inputs[k])) is not None:
                data[k] = array
                key += k, array.tobytes()
        if (answer := _answers.get(frozen := tuple(key))) is None:
            if len(_answers) > _MAX_ANSWERS:
                _answers.clear()
            answer = _answers[frozen] = _infer_operator(node, types, data)
        outputs, problem, violation = answer
        if violation:
            self.violations[node] = violation
        if not problem and node.op in _INDEXING and (indices := self.value(node.input(1))) is not None:
            problem = index_out_of_range(node, types[0], indices)
        return outputs, problem

    def _evaluate(self, node: Node) -> None:
        if node.op in operators.READS_ONLY_SHAPE and node.writes:
            sizes = self.type(node.input(0)).sizes
            if sizes is not None and math.prod(sizes) < 2**63:
                part = sizes[node.attribute("start", 0) : node.attribute("end")]
                self.data[node.writes[0]] = np.array(part if node.op == "Shape" else math.prod(sizes), np.int64)
        elif node.op in constant_folding.OPERATORS and (inputs := self._known_inputs(node)) is not None:
            self.data.update(zip(node.writes, self._folded(node, inputs), strict=False))

    def _folded(self, node: Node, inputs: list[np.ndarray | None]) -> list[np.ndarray]:
        """Computes a node's outputs if they are small. Most of that repeats, among layers and among sizes."""
        outputs, results = [*map(self.type, node.writes)], self.model.constants.computed
        key = node.settings, *outputs, *map(_array_key, inputs)
        if (arrays := results.get(key)) is None:
            types = [(known.dtype, sizes) for known in outputs if (sizes := known.sizes) is not None]
            is_small = len(types) == len(node.outputs) and all(math.prod(sizes) <= SMALL for _, sizes in types)
            arrays = results[key] = constant_folding.evaluate(node, inputs, types) if is_small else []
            for array in arrays:
                array.flags.writeable = False  # since values share it
        return arrays

    def _known_inputs(self, node: Node) -> list[np.ndarray | None] | None:
        """The contents of the node's inputs, or None as soon as one is not known."""
        arrays = []
        for value in node.inputs:
            if (array := self.value(value)) is None and value:
                return None
            arrays.append(array)
        return arrays

    def _through_bodies(self, node: Node, certain: bool) -> list[Type]:
        if FUNCTION_BODY in node.bodies:
            return self._alias(node, node.bodies[FUNCTION_BODY], node.inputs, certain)
        if node.op == "If" and set(node.bodies) == {"then_branch", "else_branch"}:
            return self._conditional(node)
        if node.op == "Loop" and "body" in node.bodies:
            return self._loop(node, node.bodies["body"])
        for body in node.bodies.values():
            self._infer(body, certain=False)
        return []

    def _alias(self, node: Node, body: Graph, arguments: list[Value | None], certain: bool) -> list[Type]:
        """Infers a body that runs exactly once, and passes on what is known of its outputs."""
        for inner, outer in zip(body.inputs, arguments, strict=False):
            self.types[inner] = self.type(outer)
            self._pass_on(outer, inner)
        self._infer(body, certain)
        for inner, outer in zip(body.outputs, node.outputs, strict=False):
            if outer:
                self._pass_on(inner, outer)
        return [self.type(value) for value in body.outputs]

    def _pass_on(self, source: Value | None, target: Value) -> None:
        if (array := self.value(source)) is not None:
            self.data[target] = array

    def _conditional(self, node: Node) -> list[Type]:
        taken, other = node.bodies["then_branch"], node.bodies["else_branch"]
        condition = self.value(node.input(0))
        if condition is not None and not condition.any():
            taken, other = other, taken
        self._infer(other, certain=False)
        if condition is not None:
            return self._alias(node, taken, [], certain=False)
        self._infer(taken, certain=False)
        return [common(self.type(a), self.type(b)) for a, b in zip(taken.outputs, other.outputs, strict=False)]

    def _loop(self, node: Node, body: Graph) -> list[Type]:
        """Infers a loop. Its body keeps the types of the first iteration."""
        return self._iteration(body, [self.type(value) for value in node.inputs[2:]])

    def _iteration(self, body: Graph, carried: list[Type]) -> list[Type]:
        """Infers one iteration, and returns the loop's outputs without the sizes that it changes."""
        for inner, dtype in zip(body.inputs, (TensorProto.INT64, TensorProto.BOOL), strict=False):
            self.types[inner] = Type(dtype, inner.declared.sizes or ())
        for inner, known in zip(body.inputs[2:], carried, strict=False):
            self.types[inner] = self._completed(known, inner)
        self._infer(body, certain=False)
        after = [self.type(value) for value in body.outputs[1:]]
        stacked = [Type(t.dtype, None if t.shape is None else (None, *t.shape)) for t in after[len(carried) :]]
        return [common(a, b) for a, b in zip(carried, after, strict=False)] + stacked


def _array_key(array: np.ndarray | None) -> object:
    if array is None:
        return None
    return array.dtype, array.shape, tuple(array.flat) if array.dtype.hasobject else array.tobytes()


def _infer_operator(
    node: Node, types: list[Type], data: list[np.ndarray | None]
) -> tuple[list[Type], str | None, str | None]:
    """Returns a node's output types, why it cannot take its inputs, and any tolerable violation of the standard."""
    outputs, problem = _ask_onnx(node, types, data)
    if violation := find_violation(node, types) if problem or node.op == "Mod" else None:
        data = [
            None if array is None else _as(known, array) for array, known in zip(data, violation.inputs, strict=True)
        ]
        outputs, problem = _ask_onnx(node, violation.inputs, data, violation.attributes)
        outputs = [known._replace(dtype=violation.dtypes.get(k, known.dtype)) for k, known in enumerate(outputs)]
    problem = contradiction(node, types, data, outputs) or problem
    return outputs, problem, violation.message if violation and not problem else None


def _as(known: Type, array: np.ndarray) -> np.ndarray:
    array = array.astype(onnx.helper.tensor_dtype_to_np_dtype(known.dtype or TensorProto.FLOAT))
    return array if known.sizes is None else array.reshape(known.sizes)


def _through_stand_in(node: Node, types: list[Type]) -> list[Type]:
    op, positions = STAND_INS[node.op]
    if not (taken := types[positions]) or node.attribute("channels_last"):
        return []
    stand_in = Node(NodeProto(op_type=op, attribute=node.proto.attribute), op, node.path, node.graph)
    stand_in.inputs, stand_in.outputs = node.inputs[positions], node.outputs[:1]
    floats = [Type(TensorProto.FLOAT, known.shape) for known in taken]
    outputs = _ask_onnx(stand_in, floats, [None] * len(floats))[0] if stand_in.schema else []
    is_dequantised = node.op.endswith("QGemm") and not node.input(7)
    return [known if is_dequantised else known._replace(dtype=taken[0].dtype) for known in outputs]


def _is_one(array: np.ndarray | None) -> bool:
    return array is not None and array.tolist() == 1


@lru_cache(1024)
def _type_proto(known: Type) -> onnx.TypeProto:
    """Building a proto takes longer than inferring with it. onnx only reads it, so it can be shared."""
    return known.proto()


def _ask_onnx(
    node: Node, types: list[Type], data: list[np.ndarray | None], attributes: Sequence[AttributeProto] = ()
) -> tuple[list[Type], str | None]:
    schema = node.schema
    assert schema
    if schema.name in operators.POOLS and schema.since_version < _POOLS_CORRECTED and node.attribute("ceil_mode"):
        schema = onnx.defs.get_schema(schema.name, _POOLS_CORRECTED)
    inputs = [f"input {index}" if value else "" for index, value in enumerate(node.inputs)]
    if schema.name == "SplitToSequence" and not node.attribute("keepdims") and any(map(_is_one, data[1:])):
        # PyTorch writes `unbind` so. onnx would keep the axis; ONNX Runtime drops it, as the exporter means.
        inputs, types, data = inputs[:1], types[:1], data[:1]
    if schema.name == "Range":  # runtimes take a vector of one for a scalar, as ONNX's own AffineGrid relies on
        types = [known._replace(shape=()) if known.shape == (1,) else known for known in types]
        data = [array.reshape(()) if array is not None and array.shape == (1,) else array for array in data]
    outputs = [f"output {index}" if value else "" for index, value in enumerate(node.outputs)]
    # An attribute that the standard lacks is reported on its own, as a warning.
    defined = attribute_defaults(schema)
    attributes = [attribute for attribute in attributes or node.proto.attribute if attribute.name in defined]
    proto = NodeProto(op_type=schema.name, domain=schema.domain, input=inputs, output=outputs, attribute=attributes)
    try:
        inferred = onnx.shape_inference.infer_node_outputs(
            schema,
            proto,
            {name: _type_proto(known) for name, known in zip(inputs, types, strict=True) if name},
            {name: onnx.numpy_helper.from_array(a) for name, a in zip(inputs, data, strict=True) if a is not None},
            None,
            [onnx.helper.make_opsetid(domain, version) for domain, version in node.graph.opsets.items()],
        )
    except (
        onnx.checker.ValidationError,
        onnx.shape_inference.InferenceError,
        ValueError,
        RuntimeError,
        IndexError,
    ) as e:
        # A newer opset may allow what the newest schema known here forbids.
        is_newer = not node.domain and node.opset > NEWEST_OPSET
        return [], None if is_newer else _ERROR_TAGS.sub("", str(e)).strip()
    return [Type.of(inferred[name]) if name in inferred else UNKNOWN for name in outputs], None
