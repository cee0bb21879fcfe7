import numpy as np
import pytest

from compatlint.budget import OutOfTimeError
from compatlint.precision.search import LayerSearch
from compatlint.precision.simulation import NotSimulatedError
from tests.precision.helpers import found, kept, layernorm


def test_drift_is_named_where_it_starts(half):
    graph = """(float[4,32] x) => (y) <float k = {3000}> {
        [relu] r = Relu(x) [lift] a = Add(r, k) [drop] b = Sub(a, k) [tanh] y = Tanh(b) }"""
    result = half(graph)
    assert found(result) == [("drift", "error", "drop")]
    assert kept(result) == ["lift", "drop"]
    assert found(half(graph, tolerance=2.0)) == []


def test_a_mild_drift_is_an_error_only_on_real_inputs(half):
    graph = "(float[4,32] x) => (y) <float k = {300}> { t = Tanh(x) a = Add(t, k) [drop] y = Sub(a, k) }"
    assert found(half(graph)) == [("drift", "warning", "drop")]
    assert found(half(graph, feeds={"x": np.linspace(-2, 2, 128).reshape(4, 32)})) == [("drift", "error", "drop")]


def test_what_shows_only_on_a_guessed_range_is_a_remark(half):
    result = half(layernorm(4))
    assert (found(result), result.verdict) == ([], "compatible")
    assert any("0..255" in note and "'square'" in note for note in result.notes)


def test_one_wrong_row_among_thousands_is_traced_to_its_source(half):
    graph = """(float[4000,16] x, float[4000,1] k) => (y) { [lift] a = Add(x, k) [drop] b = Sub(a, k) y = Neg(b) }"""
    feeds = {"x": np.random.default_rng(0).standard_normal((4000, 16)), "k": np.zeros((4000, 1))}
    assert found(half(graph, feeds=feeds)) == []
    feeds["k"][1234] = 8192
    result = half(graph, feeds=feeds)
    assert found(result) == [("drift", "error", "drop")]
    assert "the worst row or channel" in result.errors[0].message
    assert kept(result) == ["lift", "drop"]


def test_an_overflow_gets_none_of_the_allowance_that_rounding_gets(half):
    """One square overflows, which takes one value of the output from 0.15 to 0."""
    graph = """(float[64,64] x) => (y) <float k = {13500}> { [square] q = Mul(x, x)
        [add] s = Add(q, k) [divide] y = Div(k, s) }"""
    x = np.random.default_rng(0).uniform(0, 50, (64, 64))
    x[3, 5] = 276
    result = half(graph, feeds={"x": x})
    assert found(result) == [("overflow", "error", "square")]
    assert kept(result) == ["square", "add", "divide"]


def test_a_harmless_overflow_is_not_blamed_for_ordinary_rounding(half):
    """The cube in a GELU overflows, and the Tanh gives 1 all the same. Elsewhere, rounding moves one value by 0.1."""
    graph = """(float[64,64] x, float[64,64] z, float[64,64] k) => (y) <float three = {3}> {
        [cube] c = Pow(x, three) t = Tanh(c) a = Add(z, k) b = Sub(a, k) y = Mul(t, b) }"""
    feeds = {"x": np.full((64, 64), 50.0), "z": np.full((64, 64), 1.125), "k": np.zeros((64, 64))}
    feeds["k"][3, 5] = 1024
    assert found(half(graph, feeds=feeds)) == [("overflow", "warning", "cube")]


@pytest.mark.parametrize("interruption", [OutOfTimeError, NotSimulatedError])
@pytest.mark.parametrize(("offset", "verdict"), [(300, "unknown"), (3000, "incompatible")])
def test_an_interrupted_search_is_no_pass(half, monkeypatch, interruption, offset, verdict):
    def interrupt(*_):
        raise interruption

    monkeypatch.setattr(LayerSearch, "passes", interrupt)
    graph = f"(float[4,32] x) => (y) <float k = {{{offset}}}> {{ t = Tanh(x) a = Add(t, k) y = Sub(a, k) }}"
    assert half(graph).verdict == verdict


@pytest.mark.parametrize(("pick", "sign"), [("ArgMax", -1), ("ArgMin", -1), ("ArgMin", 1)])
def test_a_choice_among_overflowed_values_is_an_error(half, pick, sign):
    graph = f"(float[4,16] x) => (y) <float k = {{{sign}000}}> {{ [scale] d = Mul(x, k) y = {pick}<axis=1>(d) }}"
    result = half(graph, feeds={"x": np.random.default_rng(0).uniform(200, 900, (4, 16))})
    assert found(result) == [("overflow", "error", "scale")]


def test_a_choice_that_ignores_a_mask_passes(half):
    graph = "(float[2,4] x, bool[2,4] keep) => (y) <float c = {-1e9}> { z = Where(keep, x, c) y = ArgMax<axis=1>(z) }"
    feeds = {"x": np.arange(8.0).reshape(2, 4), "keep": np.array([[1, 1, 0, 0], [0, 0, 0, 0]], bool)}
    assert half(graph, feeds=feeds).verdict == "compatible"


@pytest.mark.parametrize(("k", "verdict"), [(2, "compatible"), (3, "incompatible")])
def test_a_top_k_fails_once_it_reaches_the_values_that_overflowed(half, k, verdict):
    graph = f"""(float[1,5] x) => (at) <float c = {{-1000}}, int64[1] k = {{{k}}}> {{
        d = Mul(x, c) best, at = TopK(d, k) }}"""
    assert half(graph, feeds={"x": np.array([[900.0, 1, 500, 2, 300]])}).verdict == verdict
