"""Finds the first fault that makes a model wrong on every runtime."""

from __future__ import annotations

import math

from onnx import AttributeProto, TensorProto

from compatlint.model.graph import InvalidModelError
from compatlint.model.identity import signature
from compatlint.model.io.load import Model
from compatlint.model.io.weights import byte_size, on_disk, tensors
from compatlint.model.shapes.plan import SizePlan

# The field that holds a type's values when `raw_data` does not, one entry for each element.
_TYPED_FIELDS = {
    TensorProto.FLOAT: "float_data",
    TensorProto.DOUBLE: "double_data",
    TensorProto.INT32: "int32_data",
    TensorProto.INT64: "int64_data",
}
_SUBGRAPHS = {"If": ("then_branch", "else_branch"), "Loop": ("body",), "Scan": ("body",)}


def validate(model: Model, plan: SizePlan) -> None:
    """Raises InvalidModelError for a damaged tensor, a missing subgraph or a node that cannot take its inputs.

    The connections between nodes are checked earlier, when the graph view is built.
    """
    for tensor in tensors(model.proto):
        if problem := _damage(model, tensor):
            raise InvalidModelError("onnx/damaged-tensor", f"the tensor {tensor.name!r} {problem}")
    for value in model.graph.inputs:
        if not value.declared.known:
            raise InvalidModelError("onnx/malformed-graph", f"the input {value.name!r} has no type")
    for node in model.nodes:
        for name in _SUBGRAPHS.get(node.op, ()):
            if not (given := node.given(name)) or (given.type != AttributeProto.GRAPH and not given.ref_attr_name):
                raise InvalidModelError(
                    "onnx/malformed-graph", f"this {node.op} has no {name}", node, signature(node, plan.first)
                )
    if error := plan.first.error:
        raise InvalidModelError(
            error.rule, str(error), error.node, signature(error.node, plan.first) if error.node else ""
        )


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
