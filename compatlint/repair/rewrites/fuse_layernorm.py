from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING

import numpy as np
import onnx

from compatlint.precision.layernorm import layernorm_around
from compatlint.repair.rewrite import NotApplicableError, Rewrite, require
from compatlint.repair.rewrites.convert_opset import converted

if TYPE_CHECKING:
    from compatlint.model.graph import Node
    from compatlint.repair.editor.context import Operand, RewriteContext
    from compatlint.repair.editor.graph_editor import GraphEditor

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


def _apply(editor: GraphEditor, node: Node) -> None:
    if not (norm := layernorm_around(node, editor.plan.first)):
        raise NotApplicableError("it is no part of a LayerNorm over the last axes")
    is_too_old = editor.model.opset < _OPSET
    is_first = is_too_old and _raise_opset not in editor.finishers
    require(not is_too_old or not (node.graph.owner or editor.model.proto.functions), "the opset cannot be raised")
    if is_first:
        _raise_opset(deepcopy(editor.model.proto))

    def fused(ctx: RewriteContext) -> Operand:
        require(ctx.dtype(norm.x) in (np.float32, np.float16))
        sizes, dtype = ctx.sizes(norm.x, norm.axis), ctx.dtype(norm.x)
        like = onnx.helper.make_node(
            "LayerNormalization", [], [], domain=_WAITING * is_too_old, axis=norm.axis, epsilon=norm.epsilon
        )
        # Not every runtime can do without the bias.
        return ctx.add(like, [norm.x, np.ones(sizes, dtype), np.zeros(sizes, dtype)], 1)[0]

    editor.replace(norm.last, fused)
    if is_first:
        editor.finishers.append(_raise_opset)


rewrite = Rewrite(
    "Joins a LayerNorm's nodes into one LayerNormalization, and raises an older opset to 17.",
    _apply,
    lambda node, _: node is not None and node.op in ("Pow", "Mul", "Add"),
)
