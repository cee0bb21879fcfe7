"""The probe, on the real OpenCV."""

import subprocess

import numpy as np
import onnx
import pytest

import compatlint
from compatlint.progress import silent
from compatlint.runtimes import store
from compatlint.targets import parse_targets

THREE_FAULTS = """(float[2,3,6,6] x) => (y) {
    a = Relu(x) [pool] b = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(a) c = Tanh(b)
    [hardmax] d = Hardmax(c) e = Add(d, c) [det] y = Det(e) }"""
GELU = """(float[1,4,8] x) => (y) <float r = {1.4142135}, float one = {1}, float half = {0.5}> {
    a = Tanh(x) d = Div(a, r) e = Erf(d) p = Add(e, one) m = Mul(half, p) g = Mul(a, m) y = Sigmoid(g) }"""
CRY_WOLF = "id: opencv/wolf\ntitle: Wolf\nops: [Relu]\neffect: wrong\nwhy: No reason.\nremedy: None needed.\n"


def blamed(result):
    return [
        (f["node"] and f["node"]["name"], f["effect"], f["status"])
        for f in result["findings"]
        if f["severity"] == "error"
    ]


def test_a_clean_model_is_executed_and_nothing_is_reported(example, check):
    result = check(example("clean"))
    assert (result.verdict, result.evidence, result.runtime, result.findings) == (
        "compatible",
        "executed",
        "OpenCV 4.10.0",
        [],
    )


@pytest.mark.parametrize("flags", [[], ["--no-rules"]])
def test_every_blocker_is_listed_and_no_bystander(flags, model, cli):
    done = cli(model(THREE_FAULTS), "-t", "opencv@4.10", "--probe", "always", "--format", "json", *flags)
    assert done.returncode == 1
    assert blamed(done.results[0]) == [
        ("pool", "wrong", "confirmed"),
        ("hardmax", "load", "confirmed"),
        ("det", "load", "confirmed"),
    ]


def test_a_crash_that_takes_several_nodes_is_found(model, cli):
    (result,) = cli(model(GELU), "-t", "opencv@4.10", "--no-rules", "--format", "json").results
    (finding,) = result["findings"]
    assert (finding["rule"], finding["effect"]) == ("opencv/unpredicted", "crash")
    assert {node["op"] for node in (finding["node"], *finding["related"])} == {"Div", "Erf", "Add", "Mul"}


def test_a_wrong_prediction_is_refuted_even_beside_a_real_fault(model, check, tmp_path):
    (tmp_path / "wolf.yaml").write_text(CRY_WOLF)
    result = check(model(THREE_FAULTS), rules=[tmp_path])
    (wolf,) = [finding for finding in result.findings if finding.rule == "opencv/wolf"]
    assert (wolf.status, wolf.command, len(result.errors)) == ("refuted", None, 3)


def test_a_dynamic_batch_is_right_at_one_and_wrong_at_two(example, check):
    (finding,) = check(example("dynamic-batch")).findings
    assert (finding.node.name, finding.effect, finding.status) == ("view", "wrong", "confirmed")
    assert "right at image:1x3x8x8, but at image:2x3x8x8" in finding.observed
    assert check(example("dynamic-batch"), dims={"N": 1}).verdict == "compatible"
    assert check(example("dynamic-batch"), "opencv@5.1").verdict == "compatible"


def test_external_weights_are_a_confirmed_crash(model, check):
    graph = "(float[1,3,8,8] x) => (y) <float[4,3,3,3] w> { y = Conv<kernel_shape=[3,3]>(x, w) }"
    (finding,) = check(model(graph, external_weights=True)).findings
    assert (finding.rule, finding.effect, finding.status) == ("opencv/external-weights", "crash", "confirmed")


@pytest.mark.parametrize("op", ["MatMul", "Gemm", "Add"])
def test_external_weights_are_blamed_however_the_importer_trips_on_them(model, check, op):
    result = check(model(f"(float[8,8] x) => (y) <float[8,8] w> {{ y = {op}(x, w) }}", external_weights=True))
    assert [(finding.rule, finding.status) for finding in result.findings] == [("opencv/external-weights", "confirmed")]


def test_external_weights_are_confirmed_behind_another_fault(model, check):
    graph = "(float[1,64] x) => (y) <float[64,64] w> { h = Hardmax(x) y = MatMul(h, w) }"
    assert {(finding.rule, finding.status) for finding in check(model(graph, external_weights=True)).findings} == {
        ("opencv/external-weights", "confirmed"),
        ("opencv/unsupported-operator", "confirmed"),
    }


@pytest.mark.parametrize(("last", "blamed"), [("Relu", []), ("Hardmax", ["Hardmax"])])
def test_a_model_too_large_to_embed_is_searched_in_parts(model, check, monkeypatch, last, blamed):
    monkeypatch.setattr("compatlint.model.io.write.PROTOBUF_LIMIT", 40_000)  # room for two of a, b and c, never for d
    graph = f"""(float[1,64] x) => (y) <float[64,64] a, float[64,64] b, float[64,64] c, float[64,256] d> {{
        p = MatMul(x, a) q = MatMul(p, b) r = MatMul(q, c) [widest] s = MatMul(r, d) y = {last}(s) }}"""
    result = check(model(graph, external_weights=True))
    storage, *others = sorted(result.findings, key=lambda finding: finding.node is not None)
    assert (storage.rule, storage.status, storage.fix) == ("opencv/external-weights", "confirmed", None)
    assert [(finding.node.op, finding.status) for finding in others] == [(op, "confirmed") for op in blamed]
    assert result.notes == ["MatMul node 'widest' was not run: its weights are too large."]


def test_an_output_left_to_chance_is_named(model, check):
    result = check(model("(float[2,8] x) => (y, z) { y = RandomNormalLike(x) z = Relu(x) }"), "opencv@5.1")
    assert (result.verdict, result.notes) == (
        "compatible",
        ["Compared by shape only, because of a random operator: 'y'."],
    )


def test_a_rank_3_input_is_advice_and_no_error(model, check):
    path = model("(float[2,3,4] a, float[2,4,5] b) => (y) { y = MatMul(a, b) }")
    (finding,) = check(path).findings
    assert (finding.severity, finding.effect, finding.status) == ("warning", "usage", "confirmed")
    assert "cv2.Mat(a, wrap_channels=False)" in finding.remedy
    assert check(path, "opencv@5.1").findings == []


def test_real_inputs_can_show_what_generated_ones_do_not(model, check):
    path = model("(float[2,2] x) => (y) { i = Cast<to=7>(x) y = Cast<to=1>(i) }")
    np.savez("whole.npz", x=np.float32([[1, 2], [3, 4]]))
    assert (check(path).verdict, check(path, inputs="whole.npz").verdict) == ("incompatible", "compatible")


def test_random_outputs_are_not_wrong(model, check):
    assert check(model("(float[4,6] x) => (y) { y = RandomNormalLike(x) }"), "opencv@5.1").verdict == "compatible"


def test_the_evaluator_stands_in_for_a_missing_kernel(model, check):
    result = check(model("(double[2,4] x) => (y) { y = Atan(x) }"), "opencv@5.1")
    assert (result.verdict, result.evidence) == ("compatible", "executed")
    assert "evaluator" in result.notes[0]


def test_a_repro_fails_on_its_own(example, cli, tmp_path):
    done = cli(example("silently-wrong"), "-t", "opencv@4.10", "--repro", "cases", "--format", "json")
    folders = [finding["repro"] for finding in done.results[0]["findings"]]
    (target,) = parse_targets(["opencv@4.10"])
    python = store.install(target.backend, target.release, silent)
    assert len(folders) == 2
    for folder in folders:
        ran = subprocess.run([python, tmp_path / folder / "repro.py"], capture_output=True, text=True)
        assert (ran.returncode, ran.stderr) == (1, "")
        assert "expected" in ran.stdout


def test_a_model_in_memory_gives_the_same_answer_and_prints_nothing(example, capfd):
    path = example("unsupported")
    from_file, from_memory = (compatlint.check(m, targets=["opencv@4.10"])[0] for m in (path, onnx.load(path)))
    assert [f.fingerprint for f in from_file.findings] == [f.fingerprint for f in from_memory.findings] != []
    assert capfd.readouterr() == ("", "")
