"""Which differences a bound explains. The implementation under judgement is NumPy, with errors put in on purpose."""

import numpy as np
import pytest

from compatlint.options import Options
from compatlint.pipeline.direct import opened

RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(1, 9, (8, 32)).astype(np.float32)
NEAR_HALVES = np.where(np.arange(32) == 0, np.float32(2.5), X)


@pytest.fixture
def judge(model, pool):
    """Judges the output `y`, given what the implementation gave for it and would give for its inner values."""

    def run(graph, x, y, /, **inner):
        with opened(model(graph), Options(arrays=({"x": x},)), pool) as reference:
            values, sample = reference.model.graph.values, reference.samples[0]
            seen = {values[name]: array for name, array in ({"y": y} | inner).items()}

            def inspect(wanted):
                return {value: seen[value] for value in wanted if value in seen}

            judge = reference.judge(sample, reference.tolerance, inspect, reference.model.graph.nodes, [values["y"]])
            return judge.judge(values["y"], reference.expected(values["y"], sample), y)

    return run


ROUND = "(float[8,32] x) => (y) { a = Abs(x) r = Round(a) y = Neg(r) }"


def test_a_step_that_flips_on_the_last_digit_of_its_input_is_explained(judge):
    a = NEAR_HALVES * np.float32(1 + 2e-7)
    difference = judge(ROUND, NEAR_HALVES, -np.round(a), a=a)
    assert (difference.message, difference.error > 0.1, "Round" in difference.bound) == (None, True, True)


@pytest.mark.parametrize("wrong", [lambda a: a, np.floor, lambda a: np.floor(a + 0.5), lambda a: np.round(a).T])
def test_a_step_that_is_dropped_or_wrong_on_exact_input_stands(wrong, judge):
    assert judge(ROUND, NEAR_HALVES, -wrong(NEAR_HALVES), a=NEAR_HALVES).message


def test_one_flip_excuses_no_other_element(judge):
    a = NEAR_HALVES * np.float32(1 + 2e-7)
    y = -np.round(a)
    y[3, 7] += 1
    assert judge(ROUND, NEAR_HALVES, y, a=a).message


def test_a_flip_stands_if_the_input_of_the_step_is_wrong_or_cannot_be_seen(judge):
    assert judge(ROUND, NEAR_HALVES, -np.round(NEAR_HALVES + 0.1), a=NEAR_HALVES + 0.1).message
    assert judge(ROUND, NEAR_HALVES, -np.round(NEAR_HALVES * np.float32(1 + 2e-7))).message


def test_integer_arithmetic_in_floats_gets_no_allowance(judge):
    graph = "(int64[4] x) => (y) <float n = {41}> { f = Cast<to=1>(x) q = Div(f, n) y = Floor(q) }"
    q = np.float32([1, 2, 3, 4]) * np.float32(1 - 1e-7)
    assert judge(graph, np.array([41, 82, 123, 164]), np.floor(q), q=q).message


def test_ties_keep_the_order_of_the_standard(judge):
    graph = "(float[1,4] x) => (y) <int64[1] k = {2}> { a = Abs(x) v, y = TopK(a, k) }"
    x = np.float32([[1, 3, 3, 2]])
    assert judge(graph, x, np.array([[2, 1]]), a=x).message
    assert not judge(graph, x, np.array([[2, 1]]), a=x + np.float32([0, 0, 3e-7, 0])).message


QUANTIZE = "(float[8,32] x) => (y) <float s = {0.1}, uint8 z = {0}> { q = QuantizeLinear(x, s, z) y = %s }"


def test_a_quantiser_may_round_either_way_near_a_boundary_but_may_not_truncate(judge):
    graph = QUANTIZE % "DequantizeLinear(q, s, z)"
    assert "one step" in judge(graph, X, np.round(X / 0.1 + 0.1).astype(np.float32) / 10).bound
    assert judge(graph, X, np.floor(X / 0.1).astype(np.float32) / 10).message


def test_a_byte_that_no_quantiser_made_must_be_exact(judge):
    graph = QUANTIZE % "Cast<to=2>(x)"
    assert judge(graph, X, X.astype(np.uint8) + (X > 8)).message


def test_only_values_computed_from_half_precision_get_its_tolerance(judge):
    graph = "(float[8,32] x) => (y, z) { h = Cast<to=10>(x) z = Cast<to=1>(h) y = Abs(%s) }"
    assert judge(graph % "x", X, X * np.float32(1.005)).message
    assert not judge(graph % "z", X, X * np.float32(1.005)).message


def test_an_infinity_is_compared_unless_it_comes_from_an_overflow(judge):
    x = np.float32([[0, 1, 200, 2]])
    with np.errstate(all="ignore"):
        assert judge("(float[1,4] x) => (y) { y = Log(x) }", x, np.nan_to_num(np.log(x))).message
        assert not judge("(float[1,4] x) => (y) { y = Exp(x) }", x, np.nan_to_num(np.exp(x))).message


@pytest.mark.parametrize("move", ["Identity", "Transpose"])
@pytest.mark.parametrize("wrong", [np.floor, lambda a: np.round(a) + 1])
def test_moving_quantised_values_excuses_no_bias(move, wrong, judge):
    y = (wrong(X / 0.1) / 10).astype(np.float32)
    graph = QUANTIZE.replace("y = %s", f"m = {move}(q) y = DequantizeLinear(m, s, z)")
    assert judge(graph, X, y.T if move == "Transpose" else y).message


def test_weights_stored_in_half_precision_widen_no_tolerance(judge):
    graph = "(float[8,32] x) => (y) <float16 h = {15360}> { one = Cast<to=1>(h) y = Mul(x, one) }"
    assert (judge(graph, X, X).message, bool(judge(graph, X, X * np.float32(1.005)).message)) == (None, True)


def test_a_nan_elsewhere_is_no_overflow(judge):
    x = np.float32([[0, 1, -1, 4]])
    graph = "(float[1,4] x) => (y) { r = Sqrt(x) y = Log(r) }"
    assert judge(graph, x, np.float32([[-9, 0, np.nan, np.log(2)]])).message


def test_a_hidden_quantiser_upstream_excuses_a_few_steps_but_no_bias(judge):
    graph = """(float[8,32] x) => (y) <float s = {0.07}, float t = {0.1}, uint8 z = {0}> {
        q = QuantizeLinear(x, s, z) d = DequantizeLinear(q, s, z) r = QuantizeLinear(d, t, z)
        y = DequantizeLinear(r, t, z) }"""

    def twice(x):
        return (np.round(np.round(x / 0.07) * 0.07 / 0.1) / 10).astype(np.float32)

    assert "round the other way" in judge(graph, X, twice(X + 0.005)).bound
    assert judge(graph, X, twice(X) + np.float32(0.1)).message
    assert judge(graph, X, X).message


@pytest.mark.parametrize(
    ("mode", "levels", "error", "is_explained"),
    [("linear", 200, 1, True), ("linear", 200, 2, False), ("linear", 1, 1, False), ("nearest", 200, 1, False)],
)
def test_interpolated_bytes_may_be_one_step_off_unless_they_are_a_mask(mode, levels, error, is_explained, judge):
    graph = f'(uint8[1,1,4,8] x) => (y) <float[4] s = {{1,1,1,2}}> {{ y = Resize<mode="{mode}">(x, "", s) }}'
    rows = np.uint8([0, levels, 0, levels]).reshape(1, 1, 4, 1)
    assert (judge(graph, rows.repeat(8, -1), rows.repeat(16, -1) + error).message is None) == is_explained


def test_a_few_interpolated_bytes_may_be_one_step_off_in_a_flat_image(judge):
    graph = '(uint8[1,1,4,8] x) => (y) <float[4] s = {1,1,1,2}> { y = Resize<mode="linear">(x, "", s) }'
    x, y = np.full((1, 1, 4, 8), 16, np.uint8), np.full((1, 1, 4, 16), 16, np.uint8)
    assert judge(graph, x, y - 1).message
    y[0, 0, 0, 3] = 15
    assert judge(graph, x, y).bound


def test_an_integer_product_moves_with_its_hidden_quantiser_and_no_further(judge):
    graph = """(float[8,32] x) => (y) <float s = {0.04}, uint8 z = {0}> {
        q = QuantizeLinear(x, s, z) t = Transpose(q) y = MatMulInteger(q, t) }"""
    levels = np.round(X / 0.04 + 0.02).astype(np.int32)
    assert judge(graph, X, levels @ levels.T).bound
    assert judge(graph, X, levels @ levels.T + 10_000).message


def test_requantisation_is_also_measured_from_a_second_run_that_was_shown_right(judge):
    graph = """(float[8,32] x) => (y) <float s = {0.06}, uint8 z = {0}, float k = {%f}> {
        q = QuantizeLinear(x, s, z) d = DequantizeLinear(q, s, z) t = ReduceSum<keepdims=0>(d) y = Sub(t, k) }"""
    offset = np.round(X / 0.06).sum() * 0.06 - 5

    def run(shift):
        """The second run rounds with this shift, and the first is one step away from it."""
        levels = np.round(X / 0.06 + shift)
        second = np.float32(levels.sum() * 0.06 - offset)
        return judge(graph % offset, X, second + np.float32(0.06), q=levels.astype(np.uint8), y=second)

    assert "round the other way" in run(0.2).bound
    assert run(0.5).message


def test_a_softmax_of_huge_scores_is_a_step_function(judge):
    graph = "(float[8,32] x) => (y) <float k = {1e6}> { a = Mul(x, k) y = Softmax(a) }"
    x = np.where(np.arange(32) < 2, np.float32([10, 9.99999] * 16), X)
    flipped = x * np.float32(1e6) + 40 * (np.arange(32) == 1).astype(np.float32)
    second, third = (np.tile(np.eye(32, dtype=np.float32)[k], (8, 1)) for k in (1, 2))
    assert "Softmax" in judge(graph, x, second, a=flipped).bound
    assert judge(graph, x, third, a=flipped).message
    biased = flipped + 2000 * (np.arange(32) == 1).astype(np.float32)  # within the usual tolerance
    assert judge(graph, x, second, a=biased).message
