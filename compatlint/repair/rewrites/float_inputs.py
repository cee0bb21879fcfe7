from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import changes_model, require

if TYPE_CHECKING:
    from compatlint.repair.editor.graph_editor import GraphEditor


_KEPT = ("FLOAT", "STRING")


@changes_model(unsafe=True)
def rewrite(editor: GraphEditor) -> None:
    """Declares the numeric inputs as float32, and casts them inside the model."""
    import onnx_ir

    inputs = [value for value in editor.ir.graph.inputs if not value.is_initializer() and not value.is_graph_output()]
    inputs = [
        value for value in inputs if isinstance(value.type, onnx_ir.TensorType) and value.type.dtype.name not in _KEPT
    ]
    require(inputs)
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
