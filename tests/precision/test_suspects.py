import numpy as np
import pytest

from tests.precision.helpers import MASK, found, layernorm


def test_a_mask_constant_is_flagged_only_in_fp16(half):
    result = half(MASK)
    assert found(result) == [("constant", "error", "scale")]
    assert (result.verdict, result.errors[0].fix) == ("incompatible", "clamp-mask")
    assert any("simulation" in note for note in result.notes)
    assert not half(MASK, "tensorrt@8.4").findings


def test_a_mask_that_does_no_harm_is_a_warning(half):
    graph = """(float[2,8] x, bool[2,8] attention_mask) => (y) <float c = {-1e9}> {
        [fill] z = Where(attention_mask, x, c) y = Softmax(z) }"""
    assert found(half(graph)) == [("constant", "warning", "fill")]
    nothing_seen = {"x": np.ones((2, 8), np.float32), "attention_mask": np.zeros((2, 8), bool)}
    assert found(half(graph, feeds=nothing_seen)) == [("constant", "error", "fill")]


def test_an_epsilon_is_an_error_once_it_is_needed(half):
    assert found(half(layernorm(1, 1e-12))) == [("epsilon", "warning", "guard")]
    assert found(half(layernorm(1, 1e-12), feeds={"x": np.ones((4, 32), "f")})) == [("epsilon", "error", "guard")]
    assert found(half(layernorm(1, 1e-6), feeds={"x": np.ones((4, 32), "f")})) == []


@pytest.mark.parametrize(("value", "expected"), [(65519, []), (65520, [("overflow", "error", "first")])])
def test_the_limit_is_where_numpy_has_it(half, value, expected):
    with np.errstate(over="ignore"):
        assert np.isinf(np.float16(value)) == bool(expected)
    graph = "(float[2] x) => (y) { [first] h = Neg(x) y = Abs(h) }"
    assert found(half(graph, feeds={"x": np.float32([1, value])})) == expected
