from __future__ import annotations

import numpy as np
import onnx

from compatlint.model.io.weights import tensors
from compatlint.repair.editor.facts import ModelFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_model, require

_NARROW = (onnx.TensorProto.FLOAT16, onnx.TensorProto.BFLOAT16, onnx.TensorProto.DOUBLE)
_TYPE_ATTRIBUTES = ("to", "dtype")


def _preconditions(facts: ModelFacts) -> None:
    require(
        any(known.dtype in _NARROW for known in facts.plan.first.types.values())
        or any(tensor.data_type in _NARROW for tensor in tensors(facts.model.proto))
    )


@changes_model(unsafe=True, requires=_preconditions)
def rewrite(editor: GraphEditor) -> None:
    """Turns float16, bfloat16 and float64 into float32, in inputs and outputs too.

        Before: float16, bfloat16, float64
        After:  float32

    Preconditions:
    - A value of the model has one of these types.
    """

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
