from __future__ import annotations

from typing import TYPE_CHECKING

import onnx

from compatlint.repair.rewrite import Rewrite, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


def _replace(edit: Edit) -> list[Operand]:
    schema = edit.node.schema
    require(schema and not edit.node.domain and not edit.node.bodies)
    assert schema
    defaults = {name: a.default_value for name, a in schema.attributes.items() if a.default_value.type}
    spare = [
        given.name
        for given in edit.node.proto.attribute
        if given.name in defaults
        and onnx.helper.get_attribute_value(given) == onnx.helper.get_attribute_value(defaults[given.name])
    ]
    require(spare or edit.node.inputs[-1:] == [None])
    return list(edit.again(**dict.fromkeys(spare)))


rewrite = Rewrite(
    "Deletes attributes that repeat their defaults, and blank inputs at the end.",
    lambda draft, node: draft.replace(node, _replace),
    lambda node, _: node is not None and (bool(node.proto.attribute) or None in node.inputs),
)
