import numpy as np
import onnx
import pytest

import compatlint
from compatlint.options import FixOptions
from compatlint.pipeline.examples import build_example
from compatlint.repair.rewrite import NotApplicableError, find_rewrite
from tests.precision.helpers import MASK, found
from tests.repair.harness import editor_for, session


def test_without_a_run_the_constants_are_still_checked(half):
    result = half(MASK, probe="never")
    assert found(result) == [("constant", "error", "scale")]
    assert any("only the constants" in note for note in result.notes)
    custom = """<ir_version: 8, opset_import: ["": 13, "own": 1]> g (float[4] x) => (float[4] y) <float c = {1e6}> {
        [scale] h = Mul(x, c) y = own.Plugin(h) }"""
    assert found(half(custom)) == [("constant", "error", "scale"), ("not-simulated", "warning", None)]


@pytest.mark.parametrize("mask", [[1, 1, 1, 1, 0, 0], [0] * 6, [1] * 6, [1, 0.99999, 0.5, 0, 0, 1]])
def test_the_repaired_mask_is_exact_on_any_row(half, mask):
    fixed = half(MASK, fix=FixOptions()).fixed
    assert (fixed.verdict, fixed.verified, fixed.remaining, fixed.assumptions) == ("compatible", False, [], [])
    feeds = {"mask": np.float32([[mask]]), "x": np.random.default_rng(0).standard_normal((1, 6, 6), np.float32)}
    before, after = (session(each).run(None, feeds)[0] for each in (build_example(MASK), onnx.load(fixed.path)))
    np.testing.assert_allclose(after, before, atol=1e-7)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("[site] b = Mul(c, m) z = Add(x, b) y = Softmax(z)", "outweigh"),
        ("u = Sub(one, m) [site] b = Mul(c, u) z = Add(x, b) y = Softmax(z)", "outweigh"),
        ("[site] z = Where(on, c, x) y = Softmax<axis=0>(z)", "last axis"),
        ("[site] z = Where(on, c, x) y = Sigmoid(z)", "more than a Softmax"),
        ("[site] b = Where(on, c, x) n = Not(on) a = Where(n, c, x) z = Add(a, b) y = Softmax(z)", "second mask"),
    ],
)
def test_a_mask_is_left_alone_where_clamping_could_change_it(model, body, reason):
    inputs = "float[4,6] x, float[4,6] m, bool[4,6] on"
    editor = editor_for(model(f"({inputs}) => (y) <float one = {{1}}, float c = {{-1e9}}> {{ {body} }}"))
    with pytest.raises(NotApplicableError, match=reason):
        find_rewrite("clamp-mask").apply(editor, next(node for node in editor.model.nodes if node.name == "site"))


def test_a_repair_is_not_verified_by_a_run_in_fp32(model):
    (result,) = compatlint.fix(model(MASK), "onnxruntime@1.32+fp16", probe="always")
    assert (result.evidence, result.fixed.verdict, result.fixed.verified) == ("executed", "compatible", False)
    assert "Not verified: FP16 was only simulated." in result.fixed.notes


OVERFLOW = """(float[1,64] x) => (y) <float k = {3000}> { a = Mul(x, k) [square] b = Mul(a, a) y = Sqrt(b) }"""


def test_a_spent_budget_is_no_pass(cli, model):
    """Only the simulation can find this overflow, since every constant fits."""
    done = cli(model(OVERFLOW), "-t", "tensorrt@8.4+fp16", "--offline", "--budget", "1e-9", "--format", "json")
    assert (done.returncode, done.results[0]["verdict"]) == (2, "unknown")
    assert "FP16 could not be simulated" in done.results[0]["error"]
