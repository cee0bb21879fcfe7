"""Recognises the violations of the standard that leave a node's meaning clear, and that some runtimes tolerate."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from onnx import AttributeProto, TensorProto
from onnx.defs import OpSchema

from compatlint.model.graph import Node
from compatlint.model.types import Type, dtype_name

_SIGNED = (TensorProto.INT8, TensorProto.INT16, TensorProto.INT32, TensorProto.INT64)
_UNSIGNED = (TensorProto.UINT8, TensorProto.UINT16, TensorProto.UINT32, TensorProto.UINT64)
_FLOATS = (TensorProto.FLOAT, TensorProto.DOUBLE, TensorProto.FLOAT16, TensorProto.BFLOAT16)
_INTEGERS = (*_SIGNED[::-1], *_UNSIGNED)
_NUMBERS = (*_FLOATS, *_INTEGERS, TensorProto.BOOL)
# The standard's rank for some inputs, by position. ONNX Runtime also takes them without a last axis of length 1.
# A scalar or a vector among them may have further axes of length 1.
_RANKS = {
    "ConstantOfShape": {0: 1},
    "Dropout": {1: 0},
    "Expand": {1: 1},
    "GroupNormalization": {1: 1, 2: 1},
    "Resize": {3: 1},
    "STFT": {0: 3, 1: 0, 2: 1, 3: 0},
}


class Violation(NamedTuple):
    """How a node breaks the standard, with the input types and attributes of a valid node of the same shapes.

    `dtypes` has the real element type of each output for which the valid node has another.
    """

    message: str
    inputs: list[Type]
    attributes: list[AttributeProto]
    dtypes: dict[int, int]


def find_violation(node: Node, inputs: list[Type]) -> Violation | None:
    """Returns a tolerable violation of the node's schema, if there is one. The node may have other faults too."""
    assert node.schema
    value = node.given("value") if node.op == "ConstantOfShape" else None
    if value is not None and value.HasField("t") and not value.t.dims:
        vector = AttributeProto()
        vector.CopyFrom(value)
        vector.t.dims.append(1)
        return Violation("The value of ConstantOfShape is a scalar, and must be a vector of one", inputs, [vector], {})
    if node.op == "Mod" and inputs and inputs[0].dtype in _FLOATS and not node.attribute("fmod") and node.opset < 28:
        return Violation("Mod of floats needs fmod=1", inputs, list(node.proto.attribute), {})
    return _unlisted_type(node, node.schema, inputs) or _other_rank(node, node.schema, inputs)


def _other_rank(node: Node, schema: OpSchema, inputs: list[Type]) -> Violation | None:
    valid, faults = list(inputs), []
    for k, rank in _RANKS.get(node.op, {}).items():
        shape = inputs[k].shape if k < min(len(inputs), len(schema.inputs)) else None
        if shape is not None and len(shape) != rank:
            kept = shape if rank > 1 else tuple(dim for dim in shape if dim != 1)
            if len(kept) > rank or len(shape) < rank - 1:
                return None
            valid[k] = inputs[k]._replace(shape=(*kept, *[1] * (rank - len(kept))))
            faults.append(f"{node.op} takes rank {rank} for {schema.inputs[k].name}, not {len(shape)}")
    return Violation(faults[0], valid, list(node.proto.attribute), {}) if faults else None


def _unlisted_type(node: Node, schema: OpSchema, inputs: list[Type]) -> Violation | None:
    formals = _parameters(schema.inputs, len(inputs))
    results = _parameters(schema.outputs, len(node.outputs))
    for formal, known in zip(formals, inputs, strict=False):
        if known.kind != "tensor" or known.dtype not in _NUMBERS or _is_allowed(known.dtype, formal):
            continue
        # A float is no index or size, but data can be of any numeric type.
        is_data = any(result.type_str == formal.type_str for result in results) and formal is formals[0]
        related = _NUMBERS if is_data else _INTEGERS if known.dtype in _INTEGERS else _FLOATS
        stand_in = next((dtype for dtype in related if _is_allowed(dtype, formal)), None)
        shared = [k for k, other in enumerate(formals) if other.type_str == formal.type_str and inputs[k].dtype]
        if stand_in is None or known.dtype not in related or any(inputs[k].dtype != known.dtype for k in shared):
            return None
        return Violation(
            f"{node.op} does not take {dtype_name(known.dtype)} for {formal.name} at opset {node.opset}",
            [each._replace(dtype=stand_in) if k in shared else each for k, each in enumerate(inputs)],
            list(node.proto.attribute),
            {k: known.dtype for k, result in enumerate(results) if is_data and result.type_str == formal.type_str},
        )
    return None


def _parameters(formals: Sequence[OpSchema.FormalParameter], count: int) -> list[OpSchema.FormalParameter]:
    """Returns the formal parameter for each of `count` positions. The last one repeats, as a variadic one does."""
    return [formals[min(k, len(formals) - 1)] for k in range(count)] if formals else []


def _is_allowed(dtype: int, formal: OpSchema.FormalParameter) -> bool:
    return f"tensor({TensorProto.DataType.Name(dtype).lower()})" in formal.types
