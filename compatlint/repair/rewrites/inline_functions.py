from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.model.graph import FUNCTION_BODY
from compatlint.repair.rewrite import Rewrite, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node
    from compatlint.repair.editor.graph_editor import GraphEditor


def _apply(editor: GraphEditor, _: object) -> None:
    from onnx_ir.passes.common import InlinePass

    require(editor.ir.functions)
    InlinePass()(editor.ir)


def _suits(node: Node | None, _: object) -> bool:
    return node is not None and (FUNCTION_BODY in node.bodies or f"/{FUNCTION_BODY}/" in node.path)


rewrite = Rewrite("Replaces each call of a local function with its body.", _apply, _suits, whole_model=True)
