"""The Python API."""

import inspect

import numpy as np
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
