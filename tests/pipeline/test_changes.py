"""`--base`: what changed since an earlier version of a model."""

from pathlib import Path

import pytest

import compatlint
from compatlint.report import render

SCALED = "(float[1,4] x) => (y) <float k = {%s}> { y = Mul(x, k) }"


def test_the_interface_the_operators_and_the_findings_are_compared(model, check):
    old = model("(float[1,3,64,64] image) => (y) { y = Hardmax(image) }", "old.onnx")
    graph = """(float[1,3,640,640] pixels) => (y) <float[2,3,1,1] w> {
        c = Conv<kernel_shape=[1,1]>(pixels, w) y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(c) }"""
    result = check(model(graph, opset=17), probe="never", base=old)
    changes = result.changes
    assert [(c.name, c.renamed_from, c.before, c.after) for c in changes.inputs] == [
        ("pixels", "image", "float32[1,3,64,64]", "float32[1,3,640,640]")
    ]
    assert [(c.before, c.after) for c in (*changes.opsets, changes.parameters)] == [(13, 17), (0, 6)]
    assert {c.name for c in changes.operators} == {"Conv", "MaxPool", "Hardmax"}
    assert [f.rule for f in changes.new_findings] == ["opencv/pool-dilations"]
    assert [f.rule for f in changes.gone_findings] == ["opencv/unsupported-operator"]
    assert changes.moved == []
    for name in ("text", "markdown", "html"):
        assert "was renamed from" in render(name, [result])


@pytest.mark.parametrize(("factor", "is_close"), [("2.0001", True), ("2.5", False)])
def test_the_distance_of_the_outputs_is_measured_and_fails_nothing(factor, is_close, model, check):
    result = check(model(SCALED % factor), base=model(SCALED % "2.0", "old.onnx"))
    (moved,) = result.changes.moved
    assert (moved.within_tolerance, result.ok) == (is_close, True)
    assert moved.relative == pytest.approx(float(factor) / 2 - 1, rel=0.05)


def test_a_nan_that_is_gone_is_a_change_and_an_output_that_was_not_compared_is_named(model, check):
    graph = "(float[4] x) => (y, s) { a = Exp(x) b = %s(a) y = Sqrt(b) s = SequenceConstruct(x) }"
    changes = check(model(graph % "Abs"), "sentis", probe="auto", base=model(graph % "Neg", "old.onnx")).changes
    assert [(output.name, output.within_tolerance) for output in changes.moved] == [("y", False)]
    assert changes.notes[0].endswith("not compared: 's'.")


def test_a_base_that_is_the_same_or_unreadable_or_missing(model, check):
    path = model(SCALED % "2.0")
    assert check(path, probe="never", base=model(SCALED % "2.0", "old.onnx")).changes.identical
    Path("old.onnx").write_text("damaged")
    result = check(path, probe="never", base="old.onnx")
    assert (result.ok, "could not be compared" in result.changes.notes[0]) == (True, True)
    with pytest.raises(compatlint.UsageError, match="no such file"):
        check(path, base="absent.onnx")


def test_a_folder_holds_the_earlier_versions_of_a_folder(model, invoke):
    for name, factor in (("new/a", "1.0"), ("new/b", "1.0"), ("old/a", "2.0")):
        model(SCALED % factor, f"{name}.onnx")
    run = invoke("new", "-t", "opencv@4.10", "--probe", "never", "--base", "old")
    assert [r["changes"] and Path(r["changes"]["base"]) for r in run.results] == [Path("old/a.onnx"), None]
