from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import NotApplicableError, changes_model, require

if TYPE_CHECKING:
    from compatlint.repair.editor.graph_editor import GraphEditor


@changes_model(suits=lambda model: any(value.declared.shape is None for value in model.graph.outputs))
def rewrite(editor: GraphEditor) -> None:
    """Declares the shapes of outputs that have none."""
    import onnx_ir

    bare = [value for value in editor.model.graph.outputs if value.declared.shape is None]
    require(bare)
    for value in bare:
        shape, dynamic = editor.plan.first.type(value).shape, editor.plan.dynamic_axes(value)
        if shape is None or dynamic is None:
            raise NotApplicableError
        editor.values[value].shape = onnx_ir.Shape([None if k in dynamic else dim for k, dim in enumerate(shape)])
