"""The simulation of FP16, from the model to its findings and its repair. Barring one test, no target is run."""

import re
import shlex

import numpy as np
import onnx
import pytest

import compatlint
from compatlint.options import FixOptions, Options
from compatlint.pipeline.batch import Job, _run_job, guard_for
from compatlint.pipeline.examples import build_example
from compatlint.repair.rewrite import NotApplicableError, find_rewrite
from tests.repair.harness import editor_for, session

MASK = """(float[1,1,6] mask, float[1,6,6] x) => (y) <float one = {1}, float c = {-1e12}> {
    [invert] u = Sub(one, mask) [tanh] s = Tanh(x) [scale] b = Mul(c, u) [add] z = Add(s, b)
    [softmax] y = Softmax(z) }"""


def layernorm(gain, epsilon=1e-5):
    return f"""(float[4,32] x) => (y) <float k = {{{gain}}}, float two = {{2}}, float e = {{{epsilon}}}> {{
        [gain] h = Mul(x, k) [mean] m = ReduceMean<axes=[-1]>(h) [centre] d = Sub(h, m) [square] q = Pow(d, two)
        [variance] v = ReduceMean<axes=[-1]>(q) [guard] a = Add(v, e) [root] r = Sqrt(a) [divide] y = Div(d, r) }}"""


@pytest.fixture
def half(model, pool, tmp_path):
    """The result for a graph, with the reference's worker shared between tests."""

    def check(graph, target="tensorrt@8.4+fp16", feeds=None, fix=None, **settings):
        if feeds:
            np.savez(tmp_path / "inputs.npz", **feeds)
            settings["inputs"] = tmp_path / "inputs.npz"
        options = Options(targets=(target,), offline=True, **settings)
        job = Job(str(model(graph)), options, fix)
        return _run_job(job, pool, guard_for([job]))[0]

    return check


def found(result):
    """Each finding of the simulation that is no note, as (rule, severity, node)."""
    own = [f for f in result.findings if f.rule.startswith("onnx/fp16-") and f.severity != "note"]
    assert all(finding.status == "predicted" for finding in own)
    return [(f.rule.removeprefix("onnx/fp16-"), f.severity, f.node and f.node.name) for f in own]


def keeping(result):
    return next(finding for finding in result.findings if finding.rule == "onnx/fp16-keep-in-fp32")


def kept(result):
    flag = next(w for w in shlex.split(keeping(result).remedy.split("`")[1]) if w.startswith("--layerPrecisions="))
    return [entry.removesuffix(":fp32") for entry in flag.partition("=")[2].split(",")]


def test_a_mask_constant_is_flagged_only_in_fp16(half):
    result = half(MASK)
    assert found(result) == [("constant", "error", "scale")]
    assert (result.verdict, result.errors[0].fix) == ("incompatible", "clamp-mask")
    assert any("simulation" in note for note in result.notes)
    assert not half(MASK, "tensorrt@8.4").findings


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


def test_a_mask_that_does_no_harm_is_a_warning(half):
    graph = """(float[2,8] x, bool[2,8] attention_mask) => (y) <float c = {-1e9}> {
        [fill] z = Where(attention_mask, x, c) y = Softmax(z) }"""
    assert found(half(graph)) == [("constant", "warning", "fill")]
    nothing_seen = {"x": np.ones((2, 8), np.float32), "attention_mask": np.zeros((2, 8), bool)}
    assert found(half(graph, feeds=nothing_seen)) == [("constant", "error", "fill")]


def test_the_square_inside_a_normalisation_counts(half):
    result = half(layernorm(150))
    assert found(result) == [("overflow", "error", "square")]
    assert kept(result) == ["square", "variance"]
    assert "this set is minimal" in keeping(result).message


def test_a_layernorm_is_fused_only_where_the_version_has_one(half):
    result = half(layernorm(400), "tensorrt@8.6+fp16", fix=FixOptions())
    assert found(result) == [("unfused-layernorm", "error", "square")]
    assert (result.fixed.verdict, result.fixed.remaining) == ("compatible", [])
    repaired = onnx.load(result.fixed.path)
    assert [node.op_type for node in repaired.graph.node] == ["Mul", "LayerNormalization"]
    assert [(entry.domain, entry.version) for entry in repaired.opset_import] == [("", 17)]
    assert half(layernorm(400), fix=FixOptions()).fixed.path is None


def test_an_epsilon_is_an_error_once_it_is_needed(half):
    assert found(half(layernorm(1, 1e-12))) == [("epsilon", "warning", "guard")]
    assert found(half(layernorm(1, 1e-12), feeds={"x": np.ones((4, 32), "f")})) == [("epsilon", "error", "guard")]
    assert found(half(layernorm(1, 1e-6), feeds={"x": np.ones((4, 32), "f")})) == []


def test_sums_accumulate_in_fp32_and_the_headroom_is_given(half):
    """In FP16, a running sum of ones stops at 2048."""
    graph = "(float[1,8192] x, float[8192,1] w) => (y) { y = MatMul(x, w) }"
    result = half(graph, feeds={"x": np.ones((1, 8192), "f"), "w": np.ones((8192, 1), "f")})
    assert found(result) == []
    assert "FP16 headroom: 8.0 times. The largest value that fits is 8192, in 'y'." in result.notes


@pytest.mark.parametrize(("value", "expected"), [(65519, []), (65520, [("overflow", "error", "first")])])
def test_the_limit_is_where_numpy_has_it(half, value, expected):
    with np.errstate(over="ignore"):
        assert np.isinf(np.float16(value)) == bool(expected)
    graph = "(float[2] x) => (y) { [first] h = Neg(x) y = Abs(h) }"
    assert found(half(graph, feeds={"x": np.float32([1, value])})) == expected


@pytest.mark.parametrize(("variance", "expected"), [(1e10, []), (1, [("overflow", "error", "norm")])])
def test_a_batchnorm_is_folded_into_its_convolution(half, variance, expected):
    graph = f"""(float[1,1,4,4] x) => (y) <float[1,1,1,1] w = {{60000}}, float[1] one = {{1}}, float[1] zero = {{0}},
        float[1] v = {{{variance}}}> {{ h = Conv(x, w) [norm] y = BatchNormalization(h, one, zero, zero, v) }}"""
    assert found(half(graph, feeds={"x": np.full((1, 1, 4, 4), 2, "f")})) == expected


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


def test_a_tie_is_no_fault_but_a_skipped_index_is(half):
    ties = "(float[1,4000] x) => (v, i) <int64[1] k = {3000}> { s = Sigmoid(x) v, i = TopK(s, k) }"
    assert found(half(ties)) == []
    index = "(int32[3] i) => (y) { [float] f = Cast<to=1>(i) y = Cast<to=6>(f) }"
    assert found(half(index, feeds={"i": np.int32([1, 2, 2047])})) == []
    assert found(half(index, feeds={"i": np.int32([1, 2, 4099])})) == [("drift", "error", "float")]


def test_what_shows_only_on_a_guessed_range_is_a_remark(half):
    result = half(layernorm(4))
    assert (found(result), result.verdict) == ([], "compatible")
    assert any("0..255" in note and "'square'" in note for note in result.notes)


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


def test_a_strongly_typed_version_keeps_the_models_own_fp32(half):
    graph = """(float16[4,32] x) => (y) <float16 k = {24576}> {
        h = Mul(x, k) f = Cast<to=1>(h) [square] q = Mul(f, f) r = Sqrt(q) y = Cast<to=10>(r) }"""  # k is 512
    assert found(half(graph, "tensorrt@10.3+fp16")) == [("overflow", "error", "square")]
    assert found(half(graph, "tensorrt@11.0+fp16")) == []


def test_each_version_gets_flags_that_it_has(half):
    graph = layernorm(150).replace("[square]", '["a.b:0 $x"]')
    assert "OBEY_PRECISION_CONSTRAINTS" in keeping(half(graph, "tensorrt@8.2+fp16")).remedy
    assert kept(half(graph)) == ["'a.b:0 $x'", "variance"]
    pattern = shlex.split(keeping(half(graph, "tensorrt@11.0+fp16")).remedy.split("`")[1])[-1]
    names = ["a.b:0 $x", "aXb:0 $x", "variance", "variance_1"]
    assert [name for name in names if re.match(pattern, name)] == ["a.b:0 $x", "variance"]
    assert "3 (Pow), 4 (ReduceMean)" in keeping(half(graph.replace("[variance]", ""))).remedy


def test_without_a_run_the_constants_are_still_checked(half):
    result = half(MASK, probe="never")
    assert found(result) == [("constant", "error", "scale")]
    assert any("only the constants" in note for note in result.notes)
    custom = """<ir_version: 8, opset_import: ["": 13, "own": 1]> g (float[4] x) => (float[4] y) <float c = {1e6}> {
        [scale] h = Mul(x, c) y = own.Plugin(h) }"""
    assert found(half(custom)) == [("constant", "error", "scale"), ("not-simulated", "warning", None)]


def test_a_repair_is_not_verified_by_a_run_in_fp32(model):
    (result,) = compatlint.fix(model(MASK), "onnxruntime@1.32+fp16", probe="always")
    assert (result.evidence, result.fixed.verdict, result.fixed.verified) == ("executed", "compatible", False)
    assert "Not verified: FP16 was only simulated." in result.fixed.notes
