"""Arrays that are named after outputs say what the framework computed."""

from pathlib import Path

import numpy as np
import onnx
import pytest

import compatlint

RELU = "(float[N,4] x) => (y) { y = Relu(x) }"
X = np.random.default_rng(0).standard_normal((3, 4), np.float32)


def as_npz(y):
    np.savez("sample.npz", x=X, y=y)
    return "sample.npz"


def as_test_data(y):
    Path("data/test_data_set_0").mkdir(parents=True)
    for name, array in (("input_0", X), ("output_0", y)):
        onnx.save_tensor(onnx.numpy_helper.from_array(array), f"data/test_data_set_0/{name}.pb")
    return "data"


@pytest.mark.parametrize("stored", [as_npz, as_test_data, lambda y: {"x": X, "y": y.astype(float)}])
@pytest.mark.parametrize(("y", "rules"), [(np.maximum(X, 0), []), (abs(X), ["onnx/unexpected-output"])])
def test_an_export_that_differs_is_an_error_of_the_model(stored, y, rules, model, check):
    result = check(model(RELU), inputs=stored(y))
    assert ([error.rule for error in result.errors], result.ok) == (rules, not rules)
    assert [step.kind for step in result.next] == ["export"] * len(rules)


def test_a_target_without_a_probe_gets_the_error_too(model, check):
    assert not check(model(RELU), "sentis", probe="auto", inputs={"x": X, "y": np.maximum(X, 0)[:2]}).ok


def test_no_repair_of_a_wrong_export_is_verified(model):
    path = model("(float[1,1,4,4] x) => (y) { y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(x) }")
    sample = {"x": np.arange(16.0).reshape(1, 1, 4, 4), "y": np.zeros((1, 1, 2, 2))}
    (result,) = compatlint.fix(path, "opencv@4.10", inputs=sample)
    assert (result.fixed.verified, result.ok) == (False, False)
    assert [finding.rule for finding in result.fixed.remaining] == ["onnx/unexpected-output"]


def test_expected_outputs_need_every_input(model, check):
    result = check(model("(float[3,4] x, float[3,4] z) => (y) { y = Add(x, z) }"), inputs={"x": X, "y": X})
    assert (result.verdict, "lacks 'z'" in result.error) == ("unknown", True)


@pytest.mark.parametrize(
    ("y", "is_ok"), [([0, np.nan, -np.inf], True), ([np.nan] * 3, False), ([0, np.nan, np.inf], False)]
)
def test_an_expected_nan_or_infinity_must_be_there(y, is_ok, model, check):
    path = model("(float[3] x) => (y) { y = Log(x) }")
    assert check(path, "sentis", probe="auto", inputs={"x": np.float32([1, -1, 0]), "y": np.float32(y)}).ok == is_ok


def test_an_expected_output_that_a_cut_removes_is_named(model, check):
    path = model("(float[N,4] x) => (y) { h = Relu(x) y = Neg(h) }")
    result = check(path, "sentis", probe="auto", outputs="h", inputs={"x": X, "y": X})
    assert "Not compared with what is expected, since the model ends earlier: y." in result.notes
