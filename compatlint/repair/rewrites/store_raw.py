from __future__ import annotations

import onnx
from onnx import TensorProto, numpy_helper

from compatlint.model.io.weights import tensors
from compatlint.repair.editor.facts import ModelFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_model, require


def _widened(proto: onnx.ModelProto) -> list[TensorProto]:
    return [tensor for tensor in tensors(proto) if tensor.int32_data and tensor.data_type != TensorProto.INT32]


def _preconditions(facts: ModelFacts) -> None:
    require(_widened(facts.model.proto))


@changes_model(requires=_preconditions)
def rewrite(editor: GraphEditor) -> None:
    """Stores booleans, narrow integers and half-precision floats as raw bytes.

        Before: int32_data: [1, 0]
        After:  raw_data: "\\x01\\x00"

    Preconditions:
    - A tensor of another type than int32 is held in int32_data.
    """

    def store(proto: onnx.ModelProto) -> onnx.ModelProto:
        for tensor in _widened(proto):
            tensor.raw_data = numpy_helper.from_array(numpy_helper.to_array(tensor)).raw_data
            tensor.ClearField("int32_data")
        return proto

    editor.finishers.append(store)
