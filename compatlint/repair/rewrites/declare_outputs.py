from __future__ import annotations

from compatlint.repair.editor.facts import ModelFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_model, require


def _preconditions(facts: ModelFacts) -> None:
    bare = [value for value in facts.model.graph.outputs if value.declared.shape is None]
    require(bare and all(facts.plan.dynamic_axes(value) is not None for value in bare))


@changes_model(requires=_preconditions)
def rewrite(editor: GraphEditor) -> None:
    """Declares the shapes of outputs that have none.

        Before: output y: float
        After:  output y: float[?, 1000]

    Preconditions:
    - An output has no declared shape, and its rank can be inferred.
    """
    import onnx_ir

    bare = [value for value in editor.model.graph.outputs if value.declared.shape is None]
    for value in bare:
        shape, dynamic = editor.plan.first.type(value).shape, editor.plan.dynamic_axes(value)
        assert shape is not None and dynamic is not None
        editor.values[value].shape = onnx_ir.Shape([None if k in dynamic else dim for k, dim in enumerate(shape)])
