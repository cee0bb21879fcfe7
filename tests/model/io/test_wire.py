import contextlib

import numpy as np
import onnx
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst
from onnx import helper, numpy_helper

import compatlint
from compatlint.model.io import wire
from compatlint.model.io.load import load
from compatlint.model.io.weights import OWN_FILE, Weights, on_disk, tensors
from compatlint.model.io.write import write

arrays = npst.arrays(
    st.sampled_from(["float32", "float64", "int64", "uint8", "bool"]), npst.array_shapes(min_dims=0, max_side=6)
)


@st.composite
def models(draw):
    """Tensors in every place that can hold one, stored raw or in typed fields."""

    def tensor(name):
        array = draw(arrays)
        if draw(st.booleans()):
            return numpy_helper.from_array(array, name)
        return helper.make_tensor(
            name, helper.np_dtype_to_tensor_dtype(array.dtype), array.shape, array.flatten().tolist()
        )

    def constant(name):
        return helper.make_node("Constant", [], [name], value=tensor(name))

    branch = helper.make_graph([constant("inner")], "branch", [], [], [tensor("nested")])
    nodes = [constant("c"), helper.make_node("If", ["c"], ["y"], then_branch=branch, else_branch=branch)]
    graph = helper.make_graph(nodes, "main", [], [], [tensor(f"w{k}") for k in range(draw(st.integers(0, 3)))])
    return helper.make_model(graph, functions=[helper.make_function("local", "f", [], ["k"], [constant("k")], [])])


def contents(model, read):
    return [(tensor.name, read(tensor).shape, read(tensor).tobytes()) for tensor in tensors(model)]


@given(model=models(), large=st.integers(1, 64), apart=st.booleans())
def test_skeleton_reads_and_writes_what_onnx_does(model, large, apart, tmp_path):
    source, copy = tmp_path / "source.onnx", tmp_path / "copy.onnx"
    onnx.save(model, source)
    skeleton, weights = onnx.ModelProto.FromString(wire.skeleton(source.read_bytes(), OWN_FILE, large)), Weights(source)
    expected = contents(onnx.load(source), numpy_helper.to_array)
    assert contents(skeleton, weights.read) == expected
    write(skeleton, weights, copy, tmp_path / "copy.data" if apart else None)
    assert contents(onnx.load(copy), numpy_helper.to_array) == expected


def test_large_weights_stay_on_disk(model):
    loaded = load(model("(float[1,512] x) => (y) <float[512,512] w> { y = MatMul(x, w) }"))
    (weight,) = loaded.proto.graph.initializer
    assert on_disk(weight)
    assert not loaded.external
    assert loaded.proto.ByteSize() < 1000
    assert loaded.weights.read(weight).shape == (512, 512)


@given(data=st.binary(max_size=200))
def test_any_bytes_give_a_skeleton_or_a_wire_error(data):
    with contextlib.suppress(wire.WireError):
        assert isinstance(wire.skeleton(data, OWN_FILE, 1), bytes)


@settings(max_examples=400)
@given(seed=st.integers(0, 2**32), name=st.sampled_from(["dynamic-batch", "silently-wrong", "unsupported"]))
def test_a_damaged_model_gets_a_verdict(seed, name, example, tmp_path):
    random, data = np.random.default_rng(seed), bytearray(example(name).read_bytes())
    for at in random.integers(0, len(data), random.integers(1, 4)):
        data[at] = random.integers(0, 256) if seed % 2 else data[at] ^ 1 << random.integers(0, 3)
    (tmp_path / "damaged.onnx").write_bytes(data)
    for result in compatlint.check("damaged.onnx", ["opencv@4.10", "tensorrt@8.6", "barracuda@3.0"], probe="never"):
        assert (result.verdict == "unknown") == (result.error is not None)
