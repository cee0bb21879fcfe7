from __future__ import annotations

from compatlint.model.graph import FUNCTION_BODY, Node
from compatlint.repair.editor.facts import ModelFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_model, require


def _suits(node: Node, _: object) -> bool:
    return FUNCTION_BODY in node.bodies or f"/{FUNCTION_BODY}/" in node.path


def _preconditions(facts: ModelFacts) -> None:
    require(facts.model.proto.functions)


@changes_model(_suits, requires=_preconditions)
def rewrite(editor: GraphEditor) -> None:
    """Replaces each call of a local function with its body.

        Before: f(x), where f(a) = Neg(Relu(a))
        After:  Neg(Relu(x))

    Preconditions:
    - The node calls a local function, or lies in one.
    """
    from onnx_ir.passes.common import InlinePass

    InlinePass()(editor.ir)
