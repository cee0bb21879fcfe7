"""Following the advice that a run gives when it cannot repair a model: cutting it short, or exporting it again."""

import shlex

import onnx

import compatlint
from compatlint.pipeline.examples import build_example

DILATED = "(float[1,4,8,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(x) }"
DETECTOR = """(float[1,3,8,8] x, float[1] floor) => (int64[4,K] kept) <float[6,3,3,3] w> {
    c = Conv<kernel_shape=[3,3]>(x, w) head = Sigmoid(c) boxes, scores = Split<axis=1>(head)
    m = Mul(boxes, scores) g = Greater(m, floor) [find] kept = NonZero(g) }"""


def steps(results, kind):
    return {step for result in results for step in result.next if step.kind == kind}


def test_a_dead_end_in_the_post_processing_says_where_to_cut(model, cli):
    (cut,) = steps(compatlint.fix(model(DETECTOR), "opencv@4.10"), "cut")
    assert "find the entries that pass" in cut.text
    done = cli(*shlex.split(cut.command)[1:], "--format", "json")
    fixed = done.results[0]["fixed"]
    assert (done.returncode, fixed["verified"]) == (0, True)
    assert "NonZero" not in {node.op_type for node in onnx.load(fixed["path"]).graph.node}


def test_a_shortened_model_drops_what_it_no_longer_reads_and_keeps_the_nodes_numbers(model):
    path = model("(float[2,8] x, float[2,8] z) => (y) { t = Tanh(z) h = Hardmax(x) y = Add(h, t) }")
    (result,) = compatlint.fix(path, "opencv@4.10", outputs="h", probe="never", in_memory=True)
    assert [finding.node.path for finding in result.findings] == ["1"]
    graph = result.fixed.model.graph
    assert ([value.name for value in graph.input], [value.name for value in graph.output]) == (["x"], ["h"])
    assert "Did you mean 'h'?" in compatlint.check(path, "opencv@4.10", outputs="hh", probe="never")[0].error


def test_no_cut_is_advised_before_a_quantised_dense_layer(model):
    path = model("""(float[4,6] x) => (y)
        <float s = {0.05}, uint8 z = {9}, int8[1,6] w, int8 u = {0}, int32[1] b = {900}> {
        a = Abs(x) n = Neg(a) e = Exp(n) q = QuantizeLinear(e, s, z)
        r = com.microsoft.QGemm<transB=1>(q, s, z, w, s, u, b, s, z) y = DequantizeLinear(r, s, z) }""")
    (result,) = compatlint.check(path, "opencv@5.1", probe="never")
    assert (result.verdict, steps([result], "cut")) == ("incompatible", set())


def test_no_cut_is_advised_before_a_layer(model):
    path = model("(float[2,4,4] x) => (y) <float[2,3] w> { r = Relu(x) d = Det(r) y = MatMul(d, w) }")
    assert not steps(compatlint.fix(path, "opencv@4.10", probe="never"), "cut")


def test_one_recipe_covers_what_another_export_would_cure(model):
    proto = build_example("(float[2,8] x) => (y) <float[8,8] w> { h = MatMul(x, w) y = Gelu(h) }", 20)
    proto.producer_name = "pytorch"
    results = compatlint.check(model(proto, external_weights=True), ["opencv@4.6", "opencv@4.7"], probe="never")
    (recipe,) = steps(results, "export")
    assert "opset_version=19, external_data=False" in recipe.text
    assert not steps(compatlint.check(model(DILATED), "opencv@4.6", probe="never"), "export")
