from __future__ import annotations

from onnx import TensorProto

from compatlint.repair.editor.facts import ModelFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_model, require

_KEPT = {int(TensorProto.FLOAT), int(TensorProto.STRING)}


def _preconditions(facts: ModelFacts) -> None:
    declared = [value.declared for value in facts.model.graph.inputs if not value.is_output]
    require(any(each.kind == "tensor" and each.dtype not in _KEPT for each in declared))


@changes_model(unsafe=True, requires=_preconditions)
def rewrite(editor: GraphEditor) -> None:
    """Declares the numeric inputs as float32, and casts them inside the model.

        Before: input x: uint8
        After:  input x: float32, followed by Cast(x, uint8)

    Preconditions:
    - An input that is not also an output has a numeric type other than float32.
    """
    import onnx_ir

    inputs = [value for value in editor.ir.graph.inputs if not value.is_initializer() and not value.is_graph_output()]
    inputs = [value for value in inputs if isinstance(value.type, onnx_ir.TensorType) and value.type.dtype not in _KEPT]
    for value in inputs:
        stored, value.type = value.dtype, onnx_ir.TensorType(onnx_ir.DataType.FLOAT)
        assert stored
        if all(reader.op_type == "Cast" for reader in value.consumers()):
            continue  # going back through the old type would bring back the type that the target lacks
        cast = onnx_ir.node("Cast", [None], {"to": int(stored)}, name=editor.fresh_name(f"{value.name}/Cast"))
        cast.outputs[0].name = editor.fresh_name(f"{cast.name}_output")
        value.replace_all_uses_with(cast.outputs[0])
        cast.replace_input_with(0, value)
        editor.ir.graph.insert_before(editor.ir.graph[0], cast)
