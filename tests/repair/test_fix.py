"""The repair loop, on the real OpenCV."""

import errno
import shlex
import shutil
from pathlib import Path

import onnx
import pytest

import compatlint
from compatlint.pipeline.examples import build_example
from compatlint.repair import delivery
from compatlint.repair.rewrite import find_rewrite, replaces

DILATED = "MaxPool<kernel_shape=[2,2], dilations=[2,2]>"
WEIGHTED = f"(float[1,4,8,8] x) => (y) <float[16,4,3,3] w> {{ c = Conv<kernel_shape=[3,3]>(x, w) y = {DILATED}(c) }}"


@pytest.fixture
def copied(example):
    return lambda name: Path(shutil.copy(example(name), "model.onnx"))


def fix(path, targets="opencv@4.10", **settings):
    return compatlint.fix(path, targets, **settings)[0]


@replaces("MaxPool")
def lossy(ctx):
    """Has the right shape and the wrong values."""
    return ctx.op("MaxPool", ctx.x, kernel_shape=[3, 3])


def declared(path):
    graph = onnx.load(path).graph
    return [[d.dim_param or d.dim_value for d in v.type.tensor_type.shape.dim] for v in (*graph.input, *graph.output)]


def test_the_suggested_command_repairs_the_model_and_leaves_the_original(copied, cli):
    original = copied("silently-wrong").read_bytes()
    command = cli("model.onnx", "-t", "opencv@4.10", "--format", "json").results[0]["findings"][0]["command"]
    done = cli(*shlex.split(command)[1:], "--format", "json")
    (result,) = done.results
    assert (done.returncode, result["verdict"]) == (0, "incompatible")
    assert (result["fixed"]["path"], result["fixed"]["verified"]) == ("model.fixed.onnx", True)
    assert Path("model.onnx").read_bytes() == original
    assert cli("model.fixed.onnx", "-t", "opencv@4.10", "--probe", "always").returncode == 0


def test_output_is_deterministic_and_fixing_twice_changes_nothing(copied, cli):
    copied("silently-wrong")
    outputs = [
        Path(fix("model.onnx", output=name).fixed.path).read_bytes() for name in ("model.fixed.onnx", "other/b.onnx")
    ]
    assert outputs[0] == outputs[1]
    assert fix("model.fixed.onnx").fixed is None
    shutil.rmtree("other")
    assert [r["model"] for r in cli(".", "-t", "opencv@4.10", "--fix", "--format", "json").results] == ["model.onnx"]


def test_a_dynamic_batch_stays_dynamic_unless_it_is_pinned(copied):
    copied("dynamic-batch")
    assert fix("model.onnx").fixed.verified
    assert declared("model.fixed.onnx") == [["N", 3, 8, 8], ["N", 144]]
    assert fix("model.onnx", dims={"N": 1}).fixed.verified
    assert declared("model.fixed.onnx") == [[1, 3, 8, 8], [1, 144]]
    assert [node.op_type for node in onnx.load("model.fixed.onnx").graph.node] == ["Conv", "Reshape"]
    assert fix("model.fixed.onnx", dims={"N": 1}).fixed is None


def test_no_size_is_pinned_unasked_and_the_flag_is_named(model):
    result = fix(model(f"(float[1,4,H,W] x) => (y) {{ y = {DILATED}(x) }}"))
    assert result.fixed.path is None
    assert "--shape=x:1x4x64x64" in result.next[0].command


def test_a_partial_repair_is_written_with_what_is_left(model, cli):
    model(f"(float[2,3,6,6] x) => (y) {{ p = {DILATED}(x) [det] y = Det(p) }}")
    done = cli("model.onnx", "-t", "opencv@4.10", "--fix", "--format", "json")
    fixed = done.results[0]["fixed"]
    assert (done.returncode, fixed["verdict"], fixed["verified"]) == (1, "incompatible", False)
    assert [finding["node"]["name"] for finding in fixed["remaining"]] == ["det"]
    assert "MaxPool" not in {node.op_type for node in onnx.load(fixed["path"]).graph.node}


def test_an_output_that_could_not_be_compared_is_not_verified(model):
    path = model("(float[N,8] x) => (y, z) { r = RandomNormalLike(x) y = Add(x, r) z = Relu(x) }")
    fixed = fix(path, "opencv@5.1", dims={"N": 1}).fixed
    assert (Path(fixed.path).exists(), fixed.verdict, fixed.verified) == (True, "compatible", False)
    assert fixed.notes[:1] == [
        "Not verified: the values of 'y' cannot be compared, being random, undefined, too sensitive to rounding "
        "or no plain tensor."
    ]


def test_an_adding_scatter_is_repaired_where_there_is_no_scatter_at_all(model):
    graph = """(float[3,2] x, float[1,2] u) => (y) <int64[1,2] i = {2,0}> {
        y = ScatterElements<reduction="add">(x, i, u) }"""
    assert fix(model(graph, opset=16), "opencv@4.6").fixed.verified


def test_one_output_serves_every_target_and_keeps_the_metadata(model):
    proto = build_example(f"(float[1,4,8,8] x) => (a, b) {{ p = {DILATED}(x) a, b = Split<axis=1>(p) }}")
    proto.producer_name, proto.doc_string = "ours", "A model."
    onnx.helper.set_model_props(proto, {"names": "cat, dog"})
    on_opencv, on_unity = (result.fixed for result in compatlint.fix(model(proto), ["opencv@4.10", "barracuda@3.0"]))
    assert (on_opencv.verified, on_unity.verified, on_unity.verdict) == (True, False, "compatible")
    assert "barracuda@3.0 was not run" in on_unity.notes[0]
    written = onnx.load(on_unity.path)
    assert (written.producer_name, written.doc_string) == ("ours", "A model.")
    assert written.metadata_props[0] == proto.metadata_props[0]


def test_a_fault_that_no_rule_names_is_fixed_by_trying(copied, cli):
    copied("silently-wrong")
    assert cli("model.onnx", "-t", "opencv@4.10", "--no-rules", "--fix", "--format", "json").results[0]["fixed"][
        "verified"
    ]


def test_a_rewrite_that_changes_results_is_rolled_back(model, monkeypatch):
    monkeypatch.setattr(
        "compatlint.repair.plan.find_rewrite", lambda name: lossy if name == "pool-to-slices" else find_rewrite(name)
    )
    fixed = fix(model(f"(float[1,4,8,8] x) => (y) {{ y = {DILATED}(x) }}")).fixed
    assert fixed.path is None
    assert fixed.notes[0].startswith("Rolled back pool-to-slices: 'y' differs")


def test_an_unsafe_fix_is_held_back_and_its_assumption_is_stated(model):
    path = model("(int64[2,8] x) => (y) <int64 k = {7}> { y = Div(x, k) }")
    held_back = fix(path)
    assert held_back.fixed.path is None
    assert "--unsafe-fixes" in held_back.next[0].command
    fixed = fix(path, unsafe=True).fixed
    assert (fixed.verified, bool(fixed.assumptions)) == (True, True)


def test_a_rewrite_is_checked_at_its_node_where_the_output_hides_it(model, monkeypatch):
    monkeypatch.setattr(
        "compatlint.repair.plan.find_rewrite", lambda name: lossy if name == "pool-to-slices" else find_rewrite(name)
    )
    graph = f"(float[1,4,8,8] x) => (y) <float far = {{1e7}}> {{ p = {DILATED}(x) q = Sub(p, far) y = Relu(q) }}"
    fixed = fix(model(graph), probe="never").fixed
    assert fixed.path is None
    assert fixed.notes[0].startswith("Rolled back pool-to-slices: 'p' differs")


def test_external_weights_are_embedded_only_where_that_is_the_fault(model, rtx):
    path = model(WEIGHTED, external_weights=True)
    assert fix(path, output="cv/m.onnx").fixed.verified
    assert fix(path, rtx, output="trt/m.onnx").fixed.verified
    assert [sorted(file.name for file in Path(folder).iterdir()) for folder in ("cv", "trt")] == [
        ["m.onnx"],
        ["m.onnx", "m.onnx.data"],
    ]


def test_in_place_never_overwrites_the_weights_that_the_original_reads(model, check):
    path = model("(float[N,32] x) => (y) <float[32,32] w> { y = MatMul(x, w) }", external_weights=True)
    weights = Path("model.onnx.data").read_bytes()
    assert fix(path, "opencv@5.1", dims={"N": 1}, in_place=True).fixed.verified
    assert Path("model.onnx.data").read_bytes() == weights
    assert check(path, "opencv@5.1").shapes == [{"x": [1, 32]}]


def test_a_full_disk_leaves_the_original_whole(copied, monkeypatch, tmp_path):
    def half_written(proto, weights, destination):
        Path(destination).write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    original = copied("silently-wrong").read_bytes()
    monkeypatch.setattr(delivery, "write", half_written)
    assert "No space left" in fix("model.onnx", in_place=True).error
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("model.onnx", original)]


def test_a_size_left_to_chance_rolls_back_no_rewrite(model):
    graph = f"""(float[1,4,8,8] x) => (int64[4,K] y) <float zero = {{0}}> {{
        p = {DILATED}(x) r = RandomNormalLike(p) g = Greater(r, zero) y = NonZero(g) }}"""
    fixed = fix(model(graph), probe="never").fixed
    assert (fixed.path is not None, fixed.verified) == (True, False)
    assert not any("Rolled back" in note for note in fixed.notes)
