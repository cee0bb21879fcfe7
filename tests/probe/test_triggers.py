"""Rules about particular values, on the real OpenCV 5.0, whose Tanh gives NaN above 44."""

import numpy as np
import pytest

import compatlint
from compatlint.inputs.triggers import with_trigger
from compatlint.predict.schema import Trigger
from compatlint.predict.triggers import is_in

TANH = "(float[2,32] x) => (y) { [t] t = Tanh(x) y = Relu(t) }"
# No sample gets past the normalisation to a large value, and yet nothing bounds it.
NORMALISED = """(float[2,32] x) => (y) <float[32] g, float[32,32] w, float k = {0.1}> {
    n = LayerNormalization(x, g) h = MatMul(n, w) s = Mul(h, k) [t] y = Tanh(s) }"""
RULE = "id: opencv/wolf\ntitle: Wolf\nwhy: No reason.\nremedy: None needed.\neffect: wrong\n"


def summary(result):
    return [(f.rule, f.severity, f.status) for f in result.findings if f.severity != "note"]


def test_a_trigger_that_no_sample_brings_is_fed_to_the_node(model, check):
    result = check(model(NORMALISED, opset=17), "opencv@5.0")
    assert (result.verdict, summary(result)) == ("compatible", [("opencv/tanh-overflow", "warning", "confirmed")])
    assert "fed values above 44" in result.findings[0].observed


def test_inputs_that_do_not_reach_the_trigger_refute_nothing_and_those_that_do_make_an_error(model, check):
    ramp = np.linspace(-1, 1, 64, dtype=np.float32).reshape(2, 32)
    assert summary(check(model(TANH), "opencv@5.0", inputs=ramp)) == [("opencv/tanh-overflow", "warning", "confirmed")]
    assert summary(check(model(TANH), "opencv@5.0", inputs=99 * ramp)) == [
        ("opencv/tanh-overflow", "error", "confirmed")
    ]


@pytest.mark.parametrize(("high", "findings"), [(40, 0), (50, 1)])
def test_a_declared_range_rules_the_trigger_out(high, findings, model, check):
    assert len(check(model(TANH), "opencv@5.0", probe="never", ranges={"x": f"-100..{high}"}).findings) == findings


def test_the_fix_rules_the_trigger_out_and_is_verified(model):
    (result,) = compatlint.fix(model(NORMALISED, opset=17), "opencv@5.0", probe="always")
    assert result.fixed.verified
    assert [f.rule for f in result.fixed.remaining if f.severity != "note"] == []


def test_unusual_values_get_one_note_and_a_node_that_passes_leaves_it_predicted(model, check, tmp_path):
    (tmp_path / "wolf.yaml").write_text(RULE + "ops: [Neg]\nseverity: note\ntrigger: {values: zero}")
    result = check(model("(float[2,8] x) => (y) { a = Neg(x) b = Neg(a) y = Neg(b) }"), rules=[tmp_path])
    assert [(f.severity, f.status) for f in result.findings if f.rule == "opencv/wolf"] == [("note", "predicted")]


def test_another_fault_at_the_node_does_not_confirm_a_trigger_that_was_not_reached(model, check, tmp_path):
    (tmp_path / "wolf.yaml").write_text(RULE + "ops: [Cast]\ntrigger: {values: above, limit: 1.0e+6}")
    result = check(model("(float[2,8] x) => (y) { y = Cast<to=7>(x) }"), rules=[tmp_path])
    assert [f.rule for f in result.findings if f.status == "confirmed"] == ["opencv/cast-keeps-fraction"]


@pytest.mark.parametrize("limit", [-44.0, 0.0, 1e-6, 44.0])
@pytest.mark.parametrize("values", ["above", "below"])
def test_the_values_that_are_fed_hold_the_trigger(values, limit):
    trigger = Trigger(values=values, limit=limit)
    assert is_in(trigger, with_trigger(trigger, np.zeros((2, 8), np.float32)))


@pytest.mark.parametrize(
    ("rows", "findings"), [("1..8", []), ("0..8", [("opencv/empty-tensor", "error", "confirmed")])]
)
def test_a_range_of_sizes_that_starts_at_zero_brings_an_empty_tensor(rows, findings, model, check):
    path = model("(float[N,4] x) => (y) <float[4,4] w> { y = Gemm(x, w) }")
    assert summary(check(path, "opencv@5.1", dims={"N": rows})) == findings
    assert len(summary(check(path, "opencv@5.1", dims={"N": rows}, probe="never"))) == len(findings)


def test_a_crash_is_not_hidden_by_a_retry_with_inputs_of_another_type(model):
    graph = """(int64[40] s, float[40] b) => (float[K] y) {
        g = Less(s, s) n = NonZero(g) i = Transpose<perm=[1,0]>(n) y = GatherND(b, i) }"""
    (result,) = compatlint.check(model(graph), "opencv@5.0", probe="always")
    assert [(f.rule, f.effect, f.status) for f in result.errors] == [("opencv/gathernd-empty", "crash", "confirmed")]
