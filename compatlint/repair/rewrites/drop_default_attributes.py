from __future__ import annotations

import onnx

from compatlint.model.graph import Node
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _at_default(node: Node) -> list[str]:
    schema = node.schema
    assert schema
    defaults = {name: a.default_value for name, a in schema.attributes.items() if a.default_value.type}
    return [
        given.name
        for given in node.proto.attribute
        if given.name in defaults
        and onnx.helper.get_attribute_value(given) == onnx.helper.get_attribute_value(defaults[given.name])
    ]


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.node.schema and not ctx.node.domain and not ctx.node.bodies)
    require(_at_default(ctx.node) or ctx.node.inputs[-1:] == [None])


@replaces(lambda node, _: bool(node.proto.attribute) or None in node.inputs, requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Deletes attributes that repeat their defaults, and blank inputs at the end.

        Before: Op(x, "", attribute=default)
        After:  Op(x)

    Preconditions:
    - The node is a standard operator without subgraphs.
    - An attribute has its default value, or the last input is blank.
    """
    return list(ctx.again(**dict.fromkeys(_at_default(ctx.node))))
