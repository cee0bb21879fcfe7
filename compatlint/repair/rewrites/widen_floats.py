from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import onnx

from compatlint.model.io.weights import tensors
from compatlint.repair.rewrite import changes_model, require

if TYPE_CHECKING:
    from compatlint.repair.editor.graph_editor import GraphEditor


_NARROW = (onnx.TensorProto.FLOAT16, onnx.TensorProto.BFLOAT16, onnx.TensorProto.DOUBLE)
_TYPE_ATTRIBUTES = ("to", "dtype")


@changes_model(unsafe=True)
def rewrite(editor: GraphEditor) -> None:
    """Turns float16, bfloat16 and float64 into float32, in inputs and outputs too."""
    require(any(known.dtype in _NARROW for known in map(editor.plan.first.type, editor.values)))

    def convert(proto: onnx.ModelProto) -> onnx.ModelProto:
        for tensor in tensors(proto):
            if tensor.data_type in _NARROW:
                tensor.CopyFrom(
                    onnx.numpy_helper.from_array(editor.model.weights.read(tensor).astype(np.float32), tensor.name)
                )
        _retype(proto.graph)
        return proto

    editor.finishers.append(convert)


def _retype(graph: onnx.GraphProto) -> None:
    for info in (*graph.input, *graph.output, *graph.value_info):
        if info.type.tensor_type.elem_type in _NARROW:
            info.type.tensor_type.elem_type = onnx.TensorProto.FLOAT
    for attribute in (attribute for node in graph.node for attribute in node.attribute):
        if attribute.name in _TYPE_ATTRIBUTES and attribute.i in _NARROW:
            attribute.i = onnx.TensorProto.FLOAT
        elif attribute.HasField("g"):
            _retype(attribute.g)
