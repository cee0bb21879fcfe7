"""Finds the first fault that makes a model wrong on every runtime."""

from __future__ import annotations

import math
from functools import cache

import onnx
from onnx import AttributeProto, TensorProto
from onnx.defs import OpSchema

from compatlint.model.graph import NEWEST_OPSET, InvalidModelError, Node
from compatlint.model.identity import signature
from compatlint.model.io.load import Model
from compatlint.model.io.weights import byte_size, on_disk
from compatlint.model.shapes.algebra import exceeds
from compatlint.model.shapes.equations import equations
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan

# The field that holds a type's values when `raw_data` does not, one entry for each element.
_TYPED_FIELDS = {
    TensorProto.FLOAT: "float_data",
    TensorProto.DOUBLE: "double_data",
    TensorProto.INT32: "int32_data",
    TensorProto.INT64: "int64_data",
}


def validate_nodes(model: Model) -> None:
    """Raises InvalidModelError for a node that lacks a required attribute, or has one of the wrong type.

    It needs no sizes, and comes first so that everything after it can rely on the attributes.
    """
    for node in model.nodes:
        if problem := _malformation(node):
            raise InvalidModelError("onnx/malformed-graph", problem, node, signature(node, Shapes(model)))


def _malformation(node: Node) -> str | None:
    schema = node.schema
    if not schema and not node.domain and not node.bodies and onnx.defs.has(node.op):
        schema = onnx.defs.get_schema(node.op)  # lenient runtimes take an operator from a later opset
    if not schema or (not node.domain and node.opset > NEWEST_OPSET):
        return None
    for name, kind in _required_attributes(schema).items():
        given = node.given(name)
        if given is None:
            return f"this {node.op} has no {name}"
        if given.type != kind and not given.ref_attr_name:
            return f"this {node.op} has no {name} of type {AttributeProto.AttributeType.Name(kind).lower()}"
    if node.op == "If" and any(body.inputs for body in node.bodies.values()):
        return "a branch of this If has inputs, which nothing can give it"
    return None


@cache
def _required_attributes(schema: OpSchema) -> dict[str, int]:
    return {name: int(each.type) for name, each in schema.attributes.items() if each.required}  # type: ignore[call-overload]


def validate(model: Model, plan: SizePlan) -> None:
    """Raises InvalidModelError for a damaged tensor, or for a node that cannot take its inputs.

    The connections between nodes are checked earlier, when the graph view is built.
    """
    for tensor in model.tensors:
        if problem := _damage(model, tensor):
            raise InvalidModelError("onnx/damaged-tensor", f"the tensor {tensor.name!r} {problem}")
    for value in model.graph.inputs:
        if not value.declared.known:
            raise InvalidModelError("onnx/malformed-graph", f"the input {value.name!r} has no type")
    if error := plan.first.error or (None if plan.tried else _impossible_at_any_size(plan)):
        raise InvalidModelError(
            error.rule, str(error), error.node, signature(error.node, plan.first) if error.node else ""
        )


def _impossible_at_any_size(plan: SizePlan) -> InvalidModelError | None:
    for node, left, right, broadcasts in equations(plan.symbolic):
        may_broadcast = broadcasts and not (exceeds(left, 1) and exceeds(right, 1))
        if (exceeds(left - right, 0) or exceeds(right - left, 0)) and not may_broadcast:
            return InvalidModelError("onnx/impossible-node", "two sizes must be equal, and never are", node)
    return None


def _damage(model: Model, tensor: TensorProto) -> str | None:
    if any(dim < 0 for dim in tensor.dims):
        return f"has a negative size: {list(tensor.dims)}"
    if not tensor.data_type:
        return "has no element type"
    if on_disk(tensor) or tensor.HasField("raw_data"):
        held = model.weights.span(tensor).length if on_disk(tensor) else len(tensor.raw_data)
        needed, unit = byte_size(tensor), "bytes"
    elif tensor.data_type in _TYPED_FIELDS:
        held = len(getattr(tensor, _TYPED_FIELDS[tensor.data_type]))  # type: ignore[index]
        needed, unit = math.prod(tensor.dims), "values"
    else:
        return None
    if needed is None or held == needed:
        return None
    return f"holds {held:,} {unit}, and its shape {list(tensor.dims)} needs {needed:,}"
