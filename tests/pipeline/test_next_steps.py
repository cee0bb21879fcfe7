"""What a report says to do, and that doing it works."""

import shlex
from pathlib import Path

import pytest

import compatlint
from compatlint.pipeline.examples import build_example

DILATED = "MaxPool<kernel_shape=[2,2], dilations=[2,2]>"
RULES_ONLY = ("-t", "opencv@4.10", "--probe", "never")


def test_one_command_covers_fixes_that_need_different_flags(model, invoke):
    graph = f"""(float[1,4,H,W] x, int32[1,8] i) => (y, q) <int32 d = {{60}}> {{ y = {DILATED}(x) q = Div(i, d) }}"""
    run = invoke(model(graph), *RULES_ONLY)
    assert [step["kind"] for step in run.next][:2] == ["fix", "upgrade"]
    assert {f["command"] for f in run.results[0]["findings"] if f["severity"] == "error"} == {run.next[0]["command"]}
    assert invoke.follow(run.next[0]).status == invoke.follow(run.next[1]).status == 0


def test_the_command_keeps_the_flags_and_leaves_the_config_to_be_read_again(model, invoke, tmp_path):
    model(f"(float[N,4,8,8] x) => (y) {{ y = {DILATED}(x) }}")
    Path("rules").mkdir()
    Path("rules/a.yaml").write_text("id: acme/a\ntitle: T\nwhy: W.\nremedy: R.\nops: [Det]\neffect: policy")
    Path("compatlint.toml").write_text('rules = ["rules"]\ntargets = ["opencv@4.10"]')
    flags = "--offline", "--probe=never", "--tolerance=0.01", "--dim=N=1..4", "--range=x=0..255", "--fail-on=warning"
    command = invoke("model.onnx", *flags).next[0]["command"]
    assert sorted(shlex.split(command)) == sorted(["compatlint", "model.onnx", *flags, "--fix"])


def test_no_version_is_recommended_for_a_fault_that_is_not_known_to_end(model):
    (result,) = compatlint.check(model("(float[2,2] x) => (y) { y = Det(x) }"), "barracuda", probe="never")
    assert (result.verdict, "upgrade" in [step.kind for step in result.next]) == ("incompatible", False)


@pytest.mark.parametrize(("last", "is_advised"), [("Relu(s)", False), ("Relu(h)", True)])
def test_attention_is_never_sent_below_opset_14(last, is_advised, model):
    softmax = "s = Softmax(h)" if "s" in last else ""
    graph = f"(float[1,2,8] x) => (y) {{ h = HardSwish(x) {softmax} y = {last} }}"
    proto = build_example(graph, 14)
    proto.producer_name = "pytorch"
    (result,) = compatlint.check(model(proto), "barracuda@3.0", probe="never")
    assert any("opset_version=13" in step.text for step in result.next) == is_advised


def test_a_model_that_passes_has_no_steps(example, invoke):
    assert invoke(example("clean"), *RULES_ONLY).next == []


def test_a_baseline_that_accepts_the_errors_takes_the_steps_away(example, invoke):
    assert invoke(example("silently-wrong"), *RULES_ONLY, "--write-baseline").next == []


@pytest.mark.parametrize("target", ["sentis@2.6", "barracuda@3.0", "opencv@4.10"])
def test_fix_suggests_no_size_that_the_reference_refused(target, model, invoke):
    graph = f"""(float[1,1,4,L] x) => (y) <int64[8] p = {{0,0,0,70,0,0,0,0}}> {{
        r = Pad<mode="reflect">(x, p) m = {DILATED}(r) y = Hardmax(m) }}"""
    run = invoke(model(graph), "-t", target, "--fix")
    flags = [word for step in run.next for word in shlex.split(step["command"] or "") if word.startswith("--shape")]
    assert flags
    assert all(int(flag.rpartition("x")[2]) > 70 for flag in flags)


@pytest.mark.parametrize(("indices", "advised"), [("Transpose<perm=[1,0]>(n)", "5.1"), ("Identity(k)", "5.0")])
def test_a_version_that_may_crash_is_passed_over_for_one_that_mends_it(indices, advised, model):
    graph = f"""(float[40] s) => (float[K] y) <float t = {{0}}, int64[2,1] k = {{3,5}}> {{
        g = Greater(s, t) n = NonZero(g) i = {indices} y = GatherND(s, i) }}"""
    (result,) = compatlint.check(model(graph), "opencv@4.10", probe="never")
    assert [f"OpenCV {advised}," in step.text for step in result.next if step.kind == "upgrade"] == [True]
