from __future__ import annotations

from copy import deepcopy

import numpy as np
import onnx

from compatlint.model.graph import Node
from compatlint.precision.layernorm import LayerNorm, layernorm_around
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import ModelFacts, NodeFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import NotApplicableError, changes_nodes, require
from compatlint.repair.rewrites.convert_opset import converted

_OPSET = 17
_WAITING = "compatlint.waiting"  # the domain of the new nodes, until the rest of the model has reached their opset


def _raise_opset(proto: onnx.ModelProto) -> onnx.ModelProto:
    proto.opset_import.add(domain=_WAITING, version=1)
    proto = converted(proto, _OPSET)
    del proto.opset_import[-1]
    for node in proto.graph.node:
        if node.domain == _WAITING:
            node.ClearField("domain")
    return proto


def _layernorm(facts: ModelFacts, node: Node) -> LayerNorm:
    if not (norm := layernorm_around(node, facts.plan.first)):
        raise NotApplicableError("it is no part of a LayerNorm over the last axes")
    step = norm.last.reads[1].producer
    while step and step is not norm.last.reads[0].producer:  # from the root back to the square
        require(facts.from_defaults.isdisjoint(step.reads), "the caller can override one of its constants")
        step = next((value.producer for value in step.reads if value not in facts.static), None)
    require(step and step.reads[1].producer and facts.from_defaults.isdisjoint(step.reads[1].producer.reads))
    return norm


def _preconditions(ctx: NodeFacts) -> None:
    norm = _layernorm(ctx.facts, ctx.node)
    require(
        ctx.opset >= _OPSET or not (ctx.node.graph.owner or ctx.facts.model.proto.functions),
        "the opset cannot be raised",
    )
    require(ctx.dtype(norm.x) in (np.float32, np.float16))
    ctx.sizes(norm.x, norm.axis)


@changes_nodes("Pow Mul Add", requires=_preconditions)
def rewrite(editor: GraphEditor, node: Node) -> None:
    """Joins a LayerNorm's nodes into one LayerNormalization, and raises an older opset to 17.

        Before: (x - mean(x)) / Sqrt(mean((x - mean(x))^2) + epsilon)
        After:  LayerNormalization(x, ones, zeros)

    Preconditions:
    - The nodes normalise float32 or float16 values over the last axes, whose sizes are static.
    - Below opset 17, they lie in the main graph of a model without functions, which onnx can convert.
    """
    norm = _layernorm(editor, node)
    is_too_old = editor.model.opset < _OPSET
    is_first = is_too_old and _raise_opset not in editor.finishers
    if is_first:
        _raise_opset(deepcopy(editor.model.proto))

    def fused(ctx: RewriteContext) -> Operand:
        sizes, dtype = ctx.sizes(norm.x, norm.axis), ctx.dtype(norm.x)
        like = onnx.helper.make_node(
            "LayerNormalization", [], [], domain=_WAITING if is_too_old else "", axis=norm.axis, epsilon=norm.epsilon
        )
        # Not every runtime can do without the bias.
        return ctx.add(like, [norm.x, np.ones(sizes, dtype), np.zeros(sizes, dtype)], 1)[0]

    editor.replace(norm.last, fused)
    if is_first:
        editor.finishers.append(_raise_opset)
