import numpy as np
import pytest

from tests.precision.helpers import found


def test_sums_accumulate_in_fp32_and_the_headroom_is_given(half):
    """In FP16, a running sum of ones stops at 2048."""
    graph = "(float[1,8192] x, float[8192,1] w) => (y) { y = MatMul(x, w) }"
    result = half(graph, feeds={"x": np.ones((1, 8192), "f"), "w": np.ones((8192, 1), "f")})
    assert found(result) == []
    assert "FP16 headroom: 8.0 times. The largest value that fits is 8192, in 'y'." in result.notes


def test_a_tie_is_no_fault_but_a_skipped_index_is(half):
    ties = "(float[1,4000] x) => (v, i) <int64[1] k = {3000}> { s = Sigmoid(x) v, i = TopK(s, k) }"
    assert found(half(ties)) == []
    index = "(int32[3] i) => (y) { [float] f = Cast<to=1>(i) y = Cast<to=6>(f) }"
    assert found(half(index, feeds={"i": np.int32([1, 2, 2047])})) == []
    assert found(half(index, feeds={"i": np.int32([1, 2, 4099])})) == [("drift", "error", "float")]


def test_subgraphs_and_functions_are_simulated(half):
    loop = """(float[4] x) => (y) <int64 n = {3}, bool on = {1}> {
        [loop] h = Loop<body = b (int64 i, bool c, float[4] p) => (bool d, float[4] q) <float k = {100}> {
            d = Identity(c) q = Mul(p, k) }>(n, on, x) y = Sin(h) }"""
    assert found(half(loop)) == [("overflow", "error", "loop")]
    hidden = """(float[4] x) => (y) <int64 n = {1}, bool on = {1}, float k = {60000}> {
        [loop] y = Loop<body = b (int64 i, bool c, float[4] p) => (bool d, float[4] q) {
            d = Identity(c) g = Mul(p, k) w = Mul(g, k) q = Div(w, w) }>(n, on, x) }"""
    assert found(half(hidden)) == [("drift", "error", "loop")]
    call = """<ir_version: 8, opset_import: ["": 13, "own": 1]> g (float[4,8] x) => (float[4,8] y) { y = own.F(x) }
        <domain: "own", opset_import: ["": 13]> F (a) => (b) {
            k = Constant<value_float = 900.0>() h = Mul(a, k) [square] q = Mul(h, h) b = Sqrt(q) }"""
    assert found(half(call)) == [("overflow", "error", "square")]


@pytest.mark.parametrize("step", ["ArgMax<axis=1>(b)", "Greater(b, half)", "Round(b)"])
def test_one_wrong_row_does_not_hide_behind_a_step_function(half, step):
    graph = f"""(float[8000,16] x, float[8000,1] k) => (y) <float half = {{0.5}}> {{
        a = Add(x, k) [drop] b = Sub(a, k) y = {step} }}"""
    feeds = {"x": np.random.default_rng(0).uniform(0, 0.99, (8000, 16)), "k": np.zeros((8000, 1))}
    assert found(half(graph, feeds=feeds)) == []
    feeds["k"][77] = 8192
    assert [each[:2] for each in found(half(graph, feeds=feeds))] == [("drift", "error")]


@pytest.mark.parametrize(("offset", "expected"), [(1, []), (3000, [("drift", "error", "drop")])])
def test_the_input_of_a_quantiser_is_judged(half, offset, expected):
    graph = f"""(float[4,32] x) => (y) <float k = {{{offset}}}, float s = {{0.05}}, int8 z = {{0}}> {{
        a = Add(x, k) [drop] b = Sub(a, k) y = QuantizeLinear(b, s, z) }}"""
    assert found(half(graph, feeds={"x": np.linspace(-2, 2, 128).reshape(4, 32)})) == expected
