"""Copies a subgraph, or the standard's own definition of an operator, into a replacement."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import onnx

from compatlint.model.graph import Graph
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.errors import NotApplicableError, require


def copy_body(ctx: RewriteContext, body: Graph, arguments: Sequence[Operand]) -> list[Operand]:
    """Copies a subgraph's nodes into the replacement, and returns the copy's outputs."""
    mapped: dict[Any, Any] = {value: ctx.resolve(given) for value, given in zip(body.inputs, arguments, strict=True)}
    mapped |= {value: ctx.resolve(ctx.constant(value)) for value in body.values.values() if value.tensor is not None}
    for node in body.nodes:
        require(not node.bodies, "its body has a subgraph of its own")
        made = ctx.add(node.proto, [mapped.get(value, value) for value in node.inputs], len(node.outputs))
        mapped |= {value: copy for value, copy in zip(node.outputs, made, strict=True) if value}
    return [mapped.get(value, value) for value in body.outputs]


def require_function_body(ctx: NodeFacts) -> None:
    """Declines an operator for which the standard gives no body at the model's opset."""
    _definition(ctx)


def expand_standard_function(ctx: RewriteContext) -> list[Operand]:
    """Replaces an operator with the function body by which the standard defines it.

        Before: Op(x)
        After:  body(x)

    Preconditions:
    - The standard gives a body at the model's opset, and that has no subgraph.
    """
    function = _definition(ctx)
    mapped: dict[str, Operand] = dict(zip(function.input, ctx.node.inputs, strict=False))
    for node in function.node:
        attributes = dict(_attributes(ctx, node.attribute))
        if node.op_type == "Constant" and "value" in attributes:
            mapped[node.output[0]] = onnx.numpy_helper.to_array(attributes["value"])
        else:
            made = ctx.ops(node.op_type, [mapped.get(name) for name in node.input], attributes, len(node.output))
            mapped |= zip(node.output, made, strict=True)
    return [mapped.get(name) for name in function.output]


def _attributes(ctx: NodeFacts, attributes: Iterable[onnx.AttributeProto]) -> Iterable[tuple[str, Any]]:
    for attribute in attributes:
        require(not attribute.HasField("g"))
        value = (
            ctx.attribute(attribute.ref_attr_name)
            if attribute.ref_attr_name
            else onnx.helper.get_attribute_value(attribute)
        )
        yield attribute.name, value.decode() if isinstance(value, bytes) else value


def _definition(ctx: NodeFacts) -> onnx.FunctionProto:
    schema: Any = ctx.node.schema
    if versions := [version for version in schema.function_opset_versions if version <= ctx.opset]:
        return onnx.FunctionProto.FromString(schema.get_function_with_opset_version(max(versions)))
    if versions := [version for version in schema.context_dependent_function_opset_versions if version <= ctx.opset]:
        types = [ctx.facts.plan.declared.type(value).proto().SerializeToString() for value in ctx.node.inputs]
        encoded = schema.get_context_dependent_function_with_opset_version(
            max(versions), ctx.node.proto.SerializeToString(), types
        )
        if encoded:
            return onnx.FunctionProto.FromString(encoded)
    raise NotApplicableError
