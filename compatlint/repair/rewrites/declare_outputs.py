from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import NotApplicableError, changes_model, require

if TYPE_CHECKING:
    from compatlint.repair.draft import Draft


@changes_model(suits=lambda model: any(value.declared.shape is None for value in model.graph.outputs))
def rewrite(draft: Draft) -> None:
    """Declares the shapes of outputs that have none."""
    import onnx_ir

    bare = [value for value in draft.model.graph.outputs if value.declared.shape is None]
    require(bare)
    for value in bare:
        shape, open_axes = draft.plan.first.type(value).shape, draft.plan.dynamic_axes(value)
        if shape is None or open_axes is None:
            raise NotApplicableError
        draft.values[value].shape = onnx_ir.Shape([None if k in open_axes else dim for k, dim in enumerate(shape)])
