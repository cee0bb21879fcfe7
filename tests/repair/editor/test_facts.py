"""The bounds that rewrites rely on hold for whatever the model is fed."""

import random

import numpy as np
import pytest

from compatlint.pipeline.examples import build_example
from tests.repair.harness import editor_for, feeds_for, session

UNARY = ["Abs", "Neg", "Exp", "Log", "Sqrt", "Relu", "Sigmoid", "Tanh", "Floor", "Round", "Sin", "Softsign", "Softmax",
         "LeakyRelu", "HardSwish", "Sign", "Erf"]  # fmt: skip
BINARY = ["Add", "Sub", "Mul", "Div", "Max", "Min", "PRelu", "Mod<fmod=1>"]
OTHERS = ["Where(m, {0}, {1})", "Clip({0}, low, high)", "Pow({0}, two)", "CumSum({0}, axis)", "Mul({0}, {0})"]


def bounds_in(model, graph, name="y"):
    editor = editor_for(model(graph, opset=14))
    return editor.ranges.of(editor.model.graph.values[name]), editor.valid_ranges.of(editor.model.graph.values[name])


@pytest.mark.parametrize("seed", range(20))
def test_no_value_of_a_random_graph_leaves_its_bounds(seed, model):
    choose, names, lines = random.Random(seed), ["x", "flag", "byte", "flag", "byte", "huge"], []
    forms = [f"{op}({{0}})" for op in UNARY] + [f"{op}({{0}}, {{1}})" for op in BINARY] * 2 + OTHERS
    for k in range(40):
        lines.append(f"v{k} = {choose.choice(forms).format(choose.choice(names), choose.choice(names))}")
        names.append(f"v{k}")
    graph = f"""(float[N,9] x, bool[N,9] m, int8[N,9] b) => ({", ".join(names[6:])})
        <float low = {{-2}}, float high = {{3}}, float two = {{2}}, float big = {{-3e38}}, int64 axis = {{1}}> {{
        flag = Cast<to=1>(m) byte = Cast<to=1>(b) huge = Mul(flag, big) {" ".join(lines)} }}"""
    proto, rng = build_example(graph, 14), np.random.default_rng(seed)
    runner, editor = session(proto), editor_for(model(proto))
    for kind in ("ordinary", "zeros", "hundreds", "mixed", "infinite", "nan"):
        for line, array in zip(lines, runner.run(None, feeds_for(proto, kind, rng)), strict=True):
            low, high, nan = editor.ranges.of(editor.model.graph.values[line.split()[0]])
            numbers = array[~np.isnan(array)].astype(float)
            assert nan or numbers.size == array.size, line
            assert np.all(
                (numbers >= low - 1e-5 * abs(min(low, 1e38))) & (numbers <= high + 1e-5 * abs(max(high, -1e38)))
            ), line


@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        ("(float[N,80] x) => (v, y) <int64[1] k = {5}> { v, y = TopK(x, k) }", (0, 79)),
        ("(float[N,80] x) => (y) { y = ArgMax<axis=0>(x) }", (0, 2**23 - 1)),
        ("(bool[N,12] x) => (y) <int64 a = {1}> { i = Cast<to=7>(x) y = CumSum(i, a) }", (0, 12)),
        ("(int64[N] x) => (y, e) <float[99,2] w, int64 c = {1}> { e = Gather(w, x) y = Add(x, c) }", (-98, 99)),
        ("(uint8[N] x) => (y) { y = Add(x, x) }", (0, 255)),
        ("(int32[N] x) => (y) { y = Neg(x) }", (-(2**31), 2**31 - 1)),
    ],
)
def test_integers_are_bounded_by_what_they_count(graph, expected, model):
    assert bounds_in(model, graph)[0] == (*expected, False)


def test_only_valid_inputs_make_a_layer_finite(model):
    graph = "(float[N,4] x) => (y) <float[4,4] w> { p = MatMul(x, w) s = Sigmoid(p) y = Mul(p, s) }"
    assert [bounds.is_finite for bounds in bounds_in(model, graph)] == [False, True]


def test_a_chain_deeper_than_the_stack_is_followed(model):
    body = " ".join(f"v{k + 1} = Neg(v{k})" for k in range(1500))
    assert bounds_in(model, f"(bool[2] x) => (v1500) {{ v0 = Cast<to=1>(x) {body} }}", "v1500")[0] == (0, 1, False)
