"""The probe, on the real TensorRT-RTX, and on standard TensorRT where it and a GPU exist."""

import importlib.util

import pytest

import compatlint

needs_standard = pytest.mark.skipif(
    not importlib.util.find_spec("tensorrt"), reason="needs standard TensorRT and a GPU"
)
without_standard = pytest.mark.skipif(
    bool(importlib.util.find_spec("tensorrt")), reason="standard TensorRT would answer"
)
NON_ZERO = "(float[4,6] x) => (y) { [find] y = NonZero(x) }"


def test_a_dynamic_model_builds_with_a_profile(rtx, example, check):
    result = check(example("dynamic-batch"), rtx)
    assert (result.verdict, result.evidence) == ("compatible", "built")
    assert [finding.effect for finding in result.findings] == ["usage"]


def test_the_parsers_false_becomes_a_node_and_a_reason(rtx, example, cli):
    (finding,) = cli(example("unsupported"), "-t", rtx, "--no-rules", "--format", "json").results[0]["findings"]
    assert finding["node"]["name"] == "determinant"
    assert "does not implement" in finding["observed"]


def test_a_build_refutes_no_rule_about_values(rtx, example, check, tmp_path):
    for effect in ("wrong", "load"):
        rule = f"id: tensorrt-rtx/{effect}\ntitle: T\nops: [Relu]\neffect: {effect}\nwhy: W\nremedy: R\n"
        (tmp_path / f"{effect}.yaml").write_text(rule)
    findings = check(example("clean"), rtx, rules=[tmp_path]).findings
    assert {finding.effect: finding.status for finding in findings} == {"wrong": "predicted", "load": "refuted"}


@without_standard
def test_a_second_opinion_is_labelled_and_decides_nothing(rtx, model, check):
    result = check(model(NON_ZERO), "tensorrt@10.3", probe="auto")
    assert (result.verdict, result.evidence, result.runtime) == ("compatible", "rules", None)
    assert any("second opinion" in finding.message and finding.severity == "note" for finding in result.findings)


def test_a_plugin_that_does_not_load_is_not_the_models_fault(rtx, example, check, tmp_path):
    (tmp_path / "plugin.so").write_text("not a library")
    result = check(example("clean"), rtx, plugins=["plugin.so"])
    assert result.verdict == "unknown"
    assert "plugin.so" in result.error


def test_a_fix_is_verified_by_a_build(rtx, example):
    (result,) = compatlint.fix(example("silently-wrong"), rtx, output="fixed.onnx")
    assert (result.verdict, result.fixed.verified) == ("incompatible", True)


@pytest.mark.skipif(bool(importlib.util.find_spec("tensorrt_rtx")), reason="this environment has its own")
def test_it_is_never_installed_unasked(example, check, monkeypatch, tmp_path):
    monkeypatch.setenv("COMPATLINT_CACHE", str(tmp_path / "cache"))
    result = check(example("clean"), "tensorrt-rtx@1.7", probe="auto")
    assert "compatlint runtimes install tensorrt-rtx@1.7" in result.notes[0]
    assert not (tmp_path / "cache").exists()


@needs_standard
def test_standard_tensorrt_builds_and_refuses(example, check):
    assert check(example("dynamic-batch"), "tensorrt").evidence == "built"
    assert check(example("unsupported"), "tensorrt").errors[0].status == "confirmed"
