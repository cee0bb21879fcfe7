from __future__ import annotations

from typing import TYPE_CHECKING

import onnx

from compatlint.repair.rewrite import Rewrite, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


def _replace(ctx: RewriteContext) -> list[Operand]:
    schema = ctx.node.schema
    require(schema and not ctx.node.domain and not ctx.node.bodies)
    assert schema
    defaults = {name: a.default_value for name, a in schema.attributes.items() if a.default_value.type}
    spare = [
        given.name
        for given in ctx.node.proto.attribute
        if given.name in defaults
        and onnx.helper.get_attribute_value(given) == onnx.helper.get_attribute_value(defaults[given.name])
    ]
    require(spare or ctx.node.inputs[-1:] == [None])
    return list(ctx.again(**dict.fromkeys(spare)))


rewrite = Rewrite(
    "Deletes attributes that repeat their defaults, and blank inputs at the end.",
    lambda editor, node: editor.replace(node, _replace),
    lambda node, _: node is not None and (bool(node.proto.attribute) or None in node.inputs),
)
