"""The layout of the weights file, which must suit importers that ignore offsets."""

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from compatlint.model.io import write as writing
from compatlint.model.io.weights import Weights, on_disk, tensors

SIZES = {"first": 720, "small": 3, "second": 301, "in_node": 400}


@pytest.fixture
def written(tmp_path):
    def save():
        *stored, in_node = (numpy_helper.from_array(np.arange(n, dtype="f") + n, name) for name, n in SIZES.items())
        graph = helper.make_graph([helper.make_node("Constant", [], ["c"], value=in_node)], "g", [], [], stored)
        source, copy = tmp_path / "source.onnx", tmp_path / "copy.onnx"
        onnx.save(helper.make_model(graph), source, save_as_external_data=True, convert_attribute=True)
        writing.write(onnx.load(source, load_external_data=False), Weights(source), copy, tmp_path / "copy.data")
        for tensor in tensors(onnx.load(copy)):
            assert numpy_helper.to_array(tensor).tolist() == list(range(SIZES[tensor.name], 2 * SIZES[tensor.name]))
        outside = [tensor.name for tensor in tensors(onnx.load(copy, load_external_data=False)) if on_disk(tensor)]
        return outside, np.fromfile(tmp_path / "copy.data", "f").tolist()

    return save


def test_weights_file_holds_the_initializers_back_to_back(written):
    assert written() == (["first", "second"], [*range(720, 1440), *range(301, 602)])


def test_tensor_of_a_node_goes_last_when_the_model_has_no_room(written, monkeypatch):
    monkeypatch.setattr(writing, "PROTOBUF_LIMIT", 1000)
    assert written()[0] == ["first", "second", "in_node"]
