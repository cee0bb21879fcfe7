"""Inputs that have a default value, on real runtimes."""

import numpy as np

GAIN = "(float[2,8] x, float[1] gain) => (y) <float[1] gain = {1.5}> { y = Mul(x, gain) }"
INPUTS = {"x": np.linspace(-1, 1, 16, dtype=np.float32).reshape(2, 8), "gain": np.float32([3])}


def summary(result):
    return [(f.rule, f.severity, f.status) for f in result.findings]


def test_a_target_that_takes_the_default_for_a_constant_is_reported(model, check):
    assert summary(check(model(GAIN))) == [("onnx/input-with-default", "warning", "confirmed")]
    assert summary(check(model(GAIN), inputs=INPUTS)) == [("onnx/input-with-default", "error", "confirmed")]
    assert summary(check(model(GAIN), ranges={"gain": "0..1"})) == [("onnx/input-with-default", "error", "confirmed")]


def test_a_target_that_takes_another_value_passes(model, check):
    assert summary(check(model(GAIN), "onnxruntime@1.16", inputs=INPUTS)) == []


def test_weights_that_an_exporter_listed_as_inputs_are_no_defaults(model, check):
    assert (
        summary(check(model("(float[2,2] x, float[2,2] w) => (y) <float[2,2] w = {1,2,3,4}> { y = MatMul(x, w) }")))
        == []
    )
