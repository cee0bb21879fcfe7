"""The Python API."""

import inspect
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import onnx_ir
import pytest

import compatlint
from compatlint.pipeline.examples import build_example

DILATED = "(float[1,4,8,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(x) }"


def test_the_public_surface_is_deliberate():
    assert compatlint.__all__ == [
        "CompatlintError", "Finding", "Fixed", "NodeRef", "Result", "SourceLine", "UsageError",
        "assert_compatible", "check", "fix",
    ]  # fmt: skip
    assert list(inspect.signature(compatlint.fix).parameters) == [
        "model",
        "targets",
        "output",
        "in_place",
        "in_memory",
        "unsafe",
        "settings",
    ]
    with pytest.raises(TypeError, match="Did you mean 'probe'"):
        compatlint.check("m.onnx", "opencv", prob="never")


def test_the_api_takes_arrays_and_ignores_and_prints_as_the_report_does(model, cli):
    path, x = model(DILATED), np.random.default_rng(0).random((1, 4, 8, 8))
    results = compatlint.check(path, "opencv@4.10", inputs={"x": x}, ignore="opencv/pool-*")
    assert results[0].measured.inputs == ["the given inputs"]
    assert [finding.suppressed for finding in results[0].findings] == ["by the caller"]
    plain = compatlint.check(path, "opencv@4.10", probe="never")
    assert str(plain) == str(plain[0]) == cli(path, "-t", "opencv@4.10", "--probe", "never").stdout.rstrip("\n")
    with pytest.raises(compatlint.UsageError, match="no rule is called"):
        compatlint.check(path, "opencv@4.10", ignore="opencv/pool")


def test_a_repair_in_memory_writes_nothing_and_reports_the_targets_own_figures(tmp_path):
    results = compatlint.fix(build_example(DILATED), "opencv@4.10")
    fixed = results[0].fixed
    assert (fixed.verified, list(tmp_path.iterdir())) == (True, [])
    assert "MaxPool" not in {node.op_type for node in fixed.model.graph.node}
    assert fixed.measured.seconds > 0
    assert str(results).splitlines()[-1] == "Checked 1 model on 1 target: 1 repaired and verified."


def test_assert_compatible_fails_with_the_report_and_an_ignore_lets_it_pass(model):
    path = model(DILATED)
    with pytest.raises(AssertionError, match=r"(?s)opencv/pool-dilations.*Next steps"):
        compatlint.assert_compatible(path, "opencv@4.10", probe="never")
    compatlint.assert_compatible(path, "opencv@4.10", probe="never", ignore="opencv/pool-dilations")
    with pytest.raises(AssertionError, match="no such file"):
        compatlint.assert_compatible("absent.onnx", "opencv@4.10")


def test_a_test_shares_the_config_and_the_baseline_with_the_command_line(model, invoke):
    path = model(DILATED)
    Path("compatlint.toml").write_text('targets = ["opencv@4.10"]\nprobe = "never"')
    assert [result.ok for result in compatlint.check(path, config=".")] == [False]
    assert invoke(path, "--baseline=known.json", "--write-baseline").status == 0
    for each in (path, path.read_bytes()):
        (result,) = compatlint.check(each, config="compatlint.toml", baseline="known.json")
        assert (result.verdict, result.ok) == ("incompatible", True)
    with pytest.raises(compatlint.UsageError, match="name a target"):
        compatlint.check(path)


@pytest.mark.parametrize(
    "held_as",
    [
        lambda proto: proto.SerializeToString(),
        onnx_ir.from_proto,
        lambda proto: SimpleNamespace(model=onnx_ir.from_proto(proto)),  # the attribute that an ONNXProgram has
    ],
)
def test_a_model_may_be_what_an_export_script_has_in_hand(held_as, check):
    result = check(held_as(build_example(DILATED)), probe="never")
    assert (result.model, [error.rule for error in result.errors]) == ("<in memory>", ["opencv/pool-dilations"])
    assert [step.command for step in result.next if step.command] == []


def test_ranges_in_the_api_and_in_a_config_rule_out_a_trigger(model, check):
    path = model("(float[1,8] x) => (y) { y = Tanh(x) }")
    Path("compatlint.toml").write_text("ranges = { x = [-1, 1] }")
    cases = [{}, {"ranges": {"x": "-1..1"}}, {"ranges": {"x": (-1, 1)}}, {"config": "."}, {"ranges": {"x": (0, 255)}}]
    found = [[f.rule for f in check(path, "opencv@5.0", probe="never", **case).findings] for case in cases]
    assert found == [["opencv/tanh-overflow"], [], [], [], ["opencv/tanh-overflow"]]
