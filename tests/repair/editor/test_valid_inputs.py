"""A repair holds when a caller overrides a default value, and when a cache or an inner tensor is empty."""

from contextlib import nullcontext

import numpy as np
import onnx
import pytest

import compatlint
from compatlint.repair.rewrite import NotApplicableError, find_rewrite
from tests.repair.harness import editor_for, session

SWITCHED = """(float[1,3,8,8] x, bool squash) => (y) <bool squash = {1}> {
    y = If(squash) <then_branch = a () => (float[1,3,8,8] p) { p = Sigmoid(x) },
                    else_branch = b () => (float[1,3,8,8] q) { q = Relu(x) }> }"""


def facts_of(path):
    editor = editor_for(path)
    return editor, editor.context(editor.model.graph.nodes[-1]), editor.model.graph.values


def test_a_switch_with_a_default_still_switches_after_a_repair(model):
    fixed = compatlint.fix(model(SWITCHED), "sentis@2.6", probe="never")[0].fixed
    x = np.full((1, 3, 8, 8), 2, np.float32)
    repaired = onnx.load(fixed.path)
    assert "If" not in [node.op_type for node in repaired.graph.node]
    assert session(repaired).run(None, {"x": x, "squash": np.array(False)})[0].tolist() == x.tolist()
    assert session(repaired).run(None, {"x": x})[0].max() < 1


def test_nothing_that_follows_from_a_default_is_fixed(model):
    graph = """(float[4,6] x, int64[1] k) => (float[?,?] y) <int64[1] k = {2}> {
        n = Add(k, k) best, at = TopK(x, n) s = Shape(best) y = Reshape(best, s) }"""
    editor, ctx, values = facts_of(model(graph))
    assert not any(editor.is_fixed(values[name]) for name in ("k", "n", "s"))
    assert (ctx.dims(values["best"])[1], ctx.bounds(values["k"]).high > 2) == (None, True)


def test_a_default_that_a_repair_leaves_unread_stays_an_input(model, tmp_path):
    editor = editor_for(model("(float[4] x, float g) => (y) <float g = {2}> { y = Mul(x, g) }"))
    editor.replace(editor.model.graph.nodes[0], lambda ctx: ctx.op("Neg", ctx.x))
    editor.save(tmp_path / "after.onnx")
    graph = onnx.load(tmp_path / "after.onnx").graph
    assert ([info.name for info in graph.input], [tensor.name for tensor in graph.initializer]) == (["x", "g"], ["g"])


def test_what_is_left_of_a_list_of_all_weights_does_not_become_inputs(model):
    graph = """(float[2,3,4] x, float[4,2] w, float[2] b) => (y)
        <float[4,2] w = {1,2,3,4,5,6,7,8}, float[2] b = {1,2}> {
        p = Einsum<equation="bij,jk->bik">(x, w) y = Add(p, b) }"""
    fixed = compatlint.fix(model(graph), "barracuda@3.0")[0].fixed
    inputs = [info.name for info in onnx.load(fixed.path).graph.input]
    assert inputs == ["x"] or "w" in inputs


@pytest.mark.parametrize(("joined", "size"), [("Concat<axis=1>(past, x)", None), ("Add(past, x)", 1)])
def test_a_cache_may_be_empty(model, joined, size):
    graph = f"""(float[1,P,4] past, float[1,1,4] x) => (all, y) <int64[1] a = {{0}}, int64[1] b = {{1}}> {{
        all = {joined} y = Slice(past, a, b, b) }}"""
    _, ctx, values = facts_of(model(graph))
    assert ctx.dims(values["y"]) == [1, size, 4]
    assert (ctx.may_be_empty(values["past"]), ctx.may_be_empty(values["all"])) == (size is None, False)


def test_no_model_is_pinned_to_sizes_that_the_reference_rejects(model):
    graph = "(float[N,4] x) => (y) <int64[1] i = {5}> { r = Relu(x) k = ArgMax<axis=0>(r) j = Add(k, i) "
    path = model(graph + "y = GatherElements(x, j) }")
    results = [compatlint.fix(path, "sentis@2.6", dims={"N": size}, output=f"{size}.onnx")[0] for size in (2, 4)]
    assert [result.fixed.path for result in results] == [None, None]
    assert results[0].fixed.notes[0].startswith("The sizes were not pinned: ONNX Runtime fails at x:2x4")


@pytest.mark.parametrize(
    ("dtype", "nodes", "is_needless"),
    [
        ("float", "s = MatMul(x, w) p = Softmax(s)", True),
        ("float", "a = Softmax(x) p = MatMul(a, w)", False),  # a row that is masked whole, cleaned after the product
        ("float", "s = LayerNormalization<epsilon=0.0>(x, w) p = Softmax(s)", False),  # a constant row
        ("float16", "s = MatMul(x, w) q = Add(s, s) p = Softmax(q)", False),  # s = 40000
    ],
)
def test_a_guard_stays_if_a_valid_input_can_bring_it_a_nan(dtype, nodes, is_needless, model):
    graph = f"({dtype}[6,6] x, {dtype}[6,6] w) => (y) {{ {nodes} n = IsNaN(p) t = Where(n, w, p) y = Neg(t) }}"
    editor = editor_for(model(graph, opset=17))
    with nullcontext() if is_needless else pytest.raises(NotApplicableError):
        find_rewrite("drop-no-op").apply(editor, editor.model.graph.nodes[-2])
