import pickle
import random
import sys

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper

from compatlint.model.io.wire import header
from compatlint.pipeline.examples import build_example

WEIGHTED = "(float[1,8] x) => (y) <float[8,8] w> { y = MatMul(x, w) }"
LFS = b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"
FUNCTION = '<domain: "local", opset_import: ["": 13, "local": 1]> {} (a) => (b) {{ {} }}'


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (LFS, "git lfs pull"),
        (b"\n<!DOCTYPE html><html>", "web page"),
        (b"PK\x03\x04archive/data.pkl", "PyTorch checkpoint"),
        (pickle.dumps({}), "pickled"),
        (b"\x14\0\0\0ORTM", ".ort format"),
        (b"hello, world", "not an ONNX model"),
        (build_example(WEIGHTED).SerializeToString()[:-100], "cut short"),
        (onnx.ModelProto(ir_version=8).SerializeToString(), "no graph"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_model_is_named_and_the_rest_are_checked(content, words, tmp_path, cli, example):
    (tmp_path / "bad.onnx").write_bytes(content)
    done = cli("bad.onnx", example("clean"), "-t", "opencv@4.10", "--probe", "never", "--format", "json")
    assert done.returncode == 2
    assert [result["verdict"] for result in done.results] == ["unknown", "compatible"]
    assert done.results[0]["error"].startswith("bad.onnx: ")
    assert words in done.results[0]["error"]


def test_missing_paths_and_empty_folders_get_results_of_their_own(cli, tmp_path, example):
    (tmp_path / "empty").mkdir()
    done = cli("gone.onnx", "empty", example("clean"), "-t", "barracuda", "--format", "json")
    assert done.returncode == 2
    assert [r["error"] for r in done.results] == [
        "gone.onnx: no such file",
        "empty: no .onnx files in this folder",
        None,
    ]


@pytest.mark.parametrize(("content", "words"), [(None, "is missing"), (b"short", "too short"), (LFS, "LFS pointer")])
def test_a_bad_weights_file_is_named(content, words, model, check):
    path = model(WEIGHTED, external_weights=True)
    data = path.with_name("model.onnx.data")
    data.unlink() if content is None else data.write_bytes(content)
    error = check(path, probe="never").error
    assert "model.onnx.data" in error
    assert words in error


@pytest.mark.parametrize(
    "location", ["../outside.data", "sub/../../outside.data", "..\\outside.data", "{root}/outside.data"]
)
def test_weights_outside_the_folder_are_refused(location, model, check, tmp_path):
    path = model(WEIGHTED, "inner/model.onnx", external_weights=True)
    path.with_name("model.onnx.data").rename(tmp_path / "outside.data")
    proto = onnx.load(path, load_external_data=False)
    proto.graph.initializer[0].external_data[0].value = location.format(root=tmp_path)
    path.write_bytes(proto.SerializeToString())
    result = check(path, "opencv@5.1")
    assert "outside its own folder" in result.error
    assert result.runtime is None


def test_an_unusual_tensor_cannot_smuggle_a_location(model, check):
    proto = build_example(WEIGHTED)
    hidden = proto.graph.sparse_initializer.add(dims=[4]).values
    hidden.MergeFrom(TensorProto(name="s", data_type=1, dims=[1], data_location=TensorProto.EXTERNAL))
    hidden.external_data.add(key="location", value="../outside.data")
    path = model(build_example(WEIGHTED))
    path.write_bytes(proto.SerializeToString())
    assert "outside its own folder" in check(path, probe="never").error


@pytest.mark.skipif(sys.platform == "win32", reason="symlinks need privileges")
def test_the_symlinks_of_a_hugging_face_cache_work(model, check, tmp_path):
    path = model(WEIGHTED, "snapshot/model.onnx", external_weights=True)
    (tmp_path / "blobs").mkdir()
    for file, blob in ((path, "1f"), (path.with_name("model.onnx.data"), "2e")):
        file.rename(tmp_path / "blobs" / blob)
        file.symlink_to(f"../blobs/{blob}")
    result = check(path, "opencv@5.1")
    assert (result.verdict, result.evidence) == ("compatible", "executed")


@pytest.mark.parametrize(
    ("body", "words", "node"),
    [
        ("[first] a = Add(x, y) y = Relu(a)", "cycle", "first"),
        ("[first] y = Add(x, nowhere)", "nothing produces", "first"),
        ("y = Relu(x) [second] y = Neg(x)", "defined twice", "second"),
        ("[first] a = MatMul(x, x) [second] y = MatMul(a, x)", "ncompatible", "first"),
        ("s = Constant<value=int64[1] {7}>() [first] y = Reshape(x, s)", "cannot be reshaped", "first"),
        ("s = Constant<value=int64 {7}>() [first] y = Gather(x, s)", "out of range", "first"),
        ("s = Constant<value=int64 {7}>() [first] y = Add(x, s)", "type", "first"),
    ],
)
def test_an_invalid_model_blames_its_first_fault_and_no_target(body, words, node, model, check):
    proto = onnx.parser.parse_model(
        f'<ir_version: 8, opset_import: ["": 13]> g (float[2,3] x) => (float[A,B] y) {{ {body} }}'
    )
    result = check(model(proto))
    (finding,) = result.findings
    assert (result.verdict, finding.node.name, finding.rule[:5]) == ("invalid", node, "onnx/")
    assert words in finding.message


def test_a_tensor_with_too_little_data_is_invalid(model, check):
    proto = build_example(WEIGHTED)
    proto.graph.initializer[0].raw_data = b"1234"
    assert check(model(proto)).findings[0].rule == "onnx/damaged-tensor"


def with_functions(*functions):
    header = '<ir_version: 8, opset_import: ["": 13, "local": 1]> g (float[2] x) => (float[2] y) { y = local.f0(x) }'
    return onnx.parser.parse_model(header + "".join(FUNCTION.format(f"f{k}", body) for k, body in enumerate(functions)))


def test_recursion_is_invalid(model, check):
    result = check(model(with_functions("b = local.f1(a)", "b = local.f0(a)")))
    assert "calls itself" in result.findings[0].message


def test_functions_that_expand_without_bound_are_refused(model, check):
    doubling = [f"c = local.f{k + 1}(a) b = local.f{k + 1}(c)" for k in range(40)]
    assert "expand to more than" in check(model(with_functions(*doubling, "b = Relu(a)")), probe="never").error


def test_deep_nesting_is_refused(tmp_path, check):
    nested = b""
    for number in (6, 5, 1) * 2000 + (7,):  # attribute, node and graph in turn
        nested = header(number, len(nested)) + nested
    (tmp_path / "deep.onnx").write_bytes(b"\x08\x08" + nested)
    assert "nested" in check("deep.onnx", probe="never").error


def test_sizes_too_large_to_allocate_are_not_allocated(model, check):
    result = check(model("(float[1000000,1000000,1000] x) => (y) { y = Relu(x) }"))
    assert result.verdict == "unknown"
    assert "too large" in result.error


@pytest.mark.parametrize("dim", [-1, 0, "batch size", None])
def test_every_spelling_of_a_dynamic_dim_is_tried_at_two_sizes(dim, model, check):
    x, y = (helper.make_tensor_value_info(name, 1, [dim, 4]) for name in "xy")
    graph = helper.make_graph([helper.make_node("Relu", ["x"], ["y"])], "g", [x], [y])
    result = check(
        model(helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 13)]), "Modèle 1.ONNX"),
        "opencv@5.1",
    )
    assert (result.verdict, result.shapes) == ("compatible", [{"x": [1, 4]}, {"x": [2, 4]}])


@pytest.mark.parametrize("ir_version", [3, 99])
def test_old_and_future_ir_versions_are_compared(ir_version, model, check):
    proto = build_example(WEIGHTED, opset=8)
    proto.ir_version = ir_version
    proto.graph.input.append(helper.make_tensor_value_info("w", 1, [8, 8]))
    result = check(model(proto))
    assert (result.verdict, result.evidence, result.shapes) == ("compatible", "executed", [{"x": [1, 8]}])


def test_sparse_initializers_are_valid(model, check):
    proto = build_example("(float[2,4] x) => (float[2,4] y) { y = Add(x, s) }")
    values, indices = onnx.numpy_helper.from_array(np.float32([1]), "s"), onnx.numpy_helper.from_array(np.int64([2]))
    proto.graph.sparse_initializer.append(helper.make_sparse_tensor(values, indices, [4]))
    assert check(model(proto), "opencv@4.10").errors[0].rule == "opencv/sparse-initializer"


def test_a_custom_operator_is_the_targets_problem(model, check):
    result = check(model("(float[2,4] x) => (float[2,4] y) { r = Relu(x) [mine] y = custom.Warp(r) }"))
    assert [(f.node.name, f.status) for f in result.errors] == [("mine", "confirmed")]


@pytest.mark.parametrize("target", ["opencv@4.10", "opencv@5.1"])
def test_a_changed_byte_raises_nothing_in_the_probe_or_the_repair(target, example, cli, tmp_path):
    chance = random.Random(target)
    for k, name in enumerate(["silently-wrong", "dynamic-batch", "unsupported"] * 8):
        content = bytearray(example(name).read_bytes())
        content[chance.randrange(min(len(content), 400))] ^= 1 << chance.randrange(8)
        (tmp_path / f"{k}.onnx").write_bytes(content)
    results = cli(".", "-t", target, "--fix", "--timeout", "20", "-j", "1", "--format", "json").results
    assert len(results) == 24
    assert any(result["runtime"] for result in results)
    assert [result["error"] for result in results if "compatlint itself" in (result["error"] or "")] == []
