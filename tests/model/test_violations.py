import onnx
import pytest

from compatlint.pipeline.examples import build_example

SUM = "(int64[2,3] x, int64[2,3] z) => (int64[2,3] y) { y = Sum(x, z) }"
FILL = """(float[2,3] x) => (float[2,3] y) {
    s = Shape(x) c = ConstantOfShape<value=float {2}>(s) y = Add(x, c) }"""
LOOPED = """(int64[2,3] x, int64[2,3] z) => (int64[2,3] y) <int64 n = {2}, bool go = {1}> {
    last = Loop(n, go, x) <body = step (int64 i, bool c, int64[2,3] a) => (bool d, int64[2,3] b) {
        d = Identity(c) b = Sum(a, z) }> y = Add(last, z) }"""


def summary(result):
    return result.verdict, [(f.rule, f.severity, f.status) for f in result.findings if f.status != "refuted"]


@pytest.mark.parametrize("graph", [SUM, FILL, LOOPED])
def test_a_violation_that_the_target_tolerates_is_a_warning(graph, model, check):
    result = check(model(graph), "opencv@5.1")
    assert summary(result) == ("compatible", [("onnx/nonstandard-node", "warning", "predicted")])
    assert result.evidence == "executed"


def test_a_violation_is_an_error_until_a_target_is_seen_to_tolerate_it(model, check):
    for probe, status in (("never", "predicted"), ("always", "confirmed")):
        verdict, findings = summary(check(model(SUM), "onnxruntime", probe=probe))
        assert verdict == "incompatible"
        assert ("onnx/nonstandard-node", "error", status) in findings


@pytest.mark.parametrize(
    ("signal", "length", "verdict"),
    [
        ("2,64", "", "incompatible"),
        ("2,64,1", "[1]", "incompatible"),
        ("64", "", "invalid"),
        ("1,1,64,1", "", "invalid"),
        ("2,64,1", "[2]", "invalid"),
    ],
)
def test_only_an_axis_of_length_one_may_be_missing_or_extra(signal, length, verdict, model, check):
    path = model(f"(float[{signal}] x, int64{length} n) => (y) <int64 s = {{4}}> {{ y = STFT(x, s, , n) }}", opset=17)
    assert check(path, "onnxruntime", probe="never").verdict == verdict


def test_a_signal_without_its_last_axis_is_probed(model, check):
    """PyTorch exports STFT so, and ONNX Runtime takes it where its own inference has lost the rank."""
    graph = """(float[2,1,64] x) => (y) <int64 s = {4}, int64 n = {16}, int64[1] a = {1}, int64[1] z = {0}> {
        b = Add(a, z) m = Abs(b) q = Squeeze(x, m) y = STFT(q, s, , n) }"""
    result = check(model(graph, opset=17), "onnxruntime")
    assert summary(result) == ("compatible", [("onnx/nonstandard-node", "warning", "predicted")])


@pytest.mark.parametrize(
    ("node", "words"),
    [
        ("y = Einsum(x)", "has no equation"),
        ("y = Einsum<equation=3>(x)", "has no equation"),
        ("y = Cast(x)", "has no to"),
        ("u = Unknown(x) y = Concat(u, u)", "has no axis"),
        ("y = Slice(x, s, s)", "must be a vector"),
        ("y = Gather(x, x)", "unsupported type"),
    ],
)
def test_a_node_without_a_meaning_is_invalid(node, words, model, check):
    proto = build_example("(float[N,3] x) => (y) <int64 s = {1}> { y = Relu(x) }", 13)
    proto.graph.ClearField("node")
    proto.graph.node.extend(onnx.parser.parse_graph(f"g () => () {{ {node} }}").node)
    result = check(model(proto), probe="never")
    assert result.verdict == "invalid"
    assert words in result.findings[0].message


def test_an_operator_from_a_later_opset_still_needs_its_attributes(model, check):
    result = check(model("(float[2,2] x) => (float[2,2] y) { y = Einsum(x) }", opset=11), probe="never")
    assert result.verdict == "invalid"
