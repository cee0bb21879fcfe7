"""Models on which a careless probe sees nothing, on the real OpenCV."""

import json
from pathlib import Path

import numpy as np
import pytest

# 4.10 leaves the padding out of the mean.
POOL = "[pool] p = AveragePool<kernel_shape=[3,3], pads=[1,1,1,1], count_include_pad=1>(x)"
CONSTANTS = "<float far = {5000}, float huge = {1e7}, float side = {640}, float tiny = {1e-5}>"
HIDDEN = {
    "saturated": "q = Sub(p, far) y = Sigmoid(q)",
    "never finite": "a = Abs(p) n = Neg(a) y = Log(n)",
    "offset": "y = Add(p, huge)",
    "beside boxes": "u = Sigmoid(x) b = Mul(u, side) s = Mul(p, tiny) y = Concat<axis=1>(b, s)",
}
RULE = "id: opencv/wolf\ntitle: Wolf\nwhy: No reason.\nremedy: None needed.\n"


def summary(result):
    return [(f.rule, f.node and f.node.name, f.severity, f.status) for f in result.findings]


@pytest.fixture
def wolf(tmp_path):
    def write(keys):
        (tmp_path / "rules").mkdir()
        (tmp_path / "rules/wolf.yaml").write_text(RULE + keys)
        return [tmp_path / "rules"]

    return write


@pytest.mark.parametrize("tail", HIDDEN.values(), ids=HIDDEN)
def test_a_fault_that_the_output_hides_is_found_with_or_without_its_rule(tail, model, check, cli):
    path = model(f"(float[1,3,12,12] x) => (y) {CONSTANTS} {{ {POOL} {tail} }}")
    assert summary(check(path)) == [("opencv/averagepool-padding", "pool", "error", "confirmed")]
    (alone,) = cli(path, "-t", "opencv@4.10", "--no-rules", "--format", "json").results
    assert [(f["node"]["name"], f["severity"]) for f in alone["findings"]] == [("pool", "error")]


def test_an_output_that_could_show_nothing_is_no_execution(model, check):
    result = check(model("(float[2,8] x) => (y) { a = Abs(x) n = Neg(a) y = Relu(n) }"))
    assert (result.verdict, result.evidence) == ("compatible", "built")
    assert summary(result) == [("onnx/unseen-output", None, "warning", "predicted")]
    assert "'y' did not respond" in result.findings[0].message
    assert result.measured.error is None


@pytest.mark.parametrize(
    ("nodes", "settings"),
    [
        ("y = Log(x)", {"ranges": {"x": "-2..-1"}}),
        ("t = Tanh(x) l = Log(t) y = MatMul(l, w)", {"ranges": {"x": "-2..-1"}}),
        ("r = Relu(x) y = Neg(r)", {"dims": {"N": 0}}),
    ],
    ids=["NaN", "undefined", "empty"],
)
def test_a_run_that_compared_nothing_is_no_pass(nodes, settings, model, check):
    result = check(model(f"(float[N,8] x) => (y) <float[8,8] w> {{ {nodes} }}"), "opencv@5.1", **settings)
    assert (result.verdict, result.ok) == ("unknown", False)
    assert result.error.startswith("nothing was compared")


def test_an_empty_output_passes_on_the_values_behind_it(model, check):
    graph = "(float[8] x) => (y) <float far = {1e30}> { t = Tanh(x) g = Greater(t, far) y = NonZero(g) }"
    result = check(model(graph), "onnxruntime")
    assert (result.verdict, summary(result)) == ("compatible", [("onnx/unseen-output", None, "warning", "predicted")])


def test_a_rule_stands_at_a_node_whose_own_output_never_moved(model, check, wolf):
    path = model("(float[2,8] x) => (y) { a = Abs(x) n = Neg(a) [dead] r = Relu(n) [live] l = Relu(x) y = Add(r, l) }")
    result = check(path, rules=wolf("ops: [Relu]\neffect: wrong"))
    assert {f.node.name: f.status for f in result.findings} == {"dead": "predicted", "live": "refuted"}


def test_a_branch_that_never_ran_refutes_nothing_and_is_named(model, check, wolf):
    path = model("""(float[2,8] x) => (float[2,8] y) <float far = {1e30}> {
        m = ReduceMax<keepdims=0>(x) c = Greater(m, far)
        [fork] y = If(c) <then_branch = a () => (float[2,8] p) { [idle] p = Tanh(x) },
                          else_branch = b () => (float[2,8] q) { [taken] q = Tanh(x) }> }""")
    result = check(path, "opencv@5.1", rules=wolf("ops: [Tanh]\neffect: wrong"))
    assert {f.node.name: (f.rule, f.status) for f in result.findings} == {
        "idle": ("opencv/wolf", "predicted"),
        "taken": ("opencv/wolf", "refuted"),
        "fork": ("onnx/unseen-branch", "predicted"),
    }


def test_a_fault_on_a_guessed_range_is_a_warning_and_on_given_inputs_an_error(model, check):
    path = model("(float[1,3,8,8] x) => (y) { y = Softplus(x) }")
    (finding,) = check(path).findings
    assert (finding.severity, finding.status, "0..255" in finding.message) == ("warning", "confirmed", True)
    ramp = np.linspace(0, 1, 192, dtype=np.float32).reshape(1, 3, 8, 8)
    assert [f.severity for f in check(path, inputs=ramp).findings] == ["warning"]  # its trigger is still possible
    assert check(path, inputs=ramp, ranges={"x": "0..1"}).findings == []
    assert [f.severity for f in check(path, inputs=255 * ramp).findings] == ["error"]


def test_a_second_input_shows_what_a_net_keeps_from_the_first(model, cli):
    path = model("""(float[32] s, float[32,6] x) => (float[K] y) <float half = {0.5}, int64[1] flat = {-1}> {
        g = Greater(s, half) n = NonZero(g) i = Reshape(n, flat) a = Gather(x, i)
        [dot] y = Einsum<equation="ij,ij->i">(a, a) }""")
    (result,) = cli(path, "-t", "opencv@5.0", "--no-rules", "--format", "json").results
    assert result["verdict"] == "incompatible"
    assert "right on the first input" in result["findings"][0]["observed"]


@pytest.mark.parametrize("keys", ["effect: wrong\nsays: NEVER-MATCHES", "effect: wrong", "effect: load\nsays: NEVER"])
def test_a_failure_of_another_kind_confirms_no_rule(keys, model, check, wolf):
    path = model("(float[1,3,6,6] x) => (y) { r = Relu(x) y = Hardmax(r) }")
    result = check(path, rules=wolf(f"ops: [Hardmax, Relu]\n{keys}"))
    assert [f.rule for f in result.findings if f.status == "confirmed"] == ["opencv/unsupported-operator"]


def test_saturating_products_in_the_reference_blame_no_target(model, check):
    weights = ",".join(["127"] * 128)
    path = model(f"""(float[4,64] x) => (y) <int8[64,2] w = {{{weights}}}> {{
        a = Abs(x) t = Tanh(a) q, s, z = DynamicQuantizeLinear(t) p = MatMulInteger(q, w, z) y = Cast<to=1>(p) }}""")
    result = check(path, "opencv@5.1")
    assert (result.verdict, result.evidence, result.findings) == ("compatible", "executed", [])


def test_a_pass_says_what_it_rests_on(example, check):
    measured = check(example("clean")).measured
    assert 0 <= measured.error < 1e-4
    assert {"signed noise", "image-like values in 0..255"} < set(measured.inputs)


def test_many_nodes_with_one_cause_cost_few_runs(model, cli):
    chain = " ".join(f"v{k + 1} = Hardmax(v{k})" for k in range(60))
    done = cli(model(f"(float[2,8] v0) => (v60) {{ {chain} }}"), "-t", "opencv@4.10", "--debug", "--format", "json")
    statuses = [finding["status"] for finding in done.results[0]["findings"]]
    assert (statuses.count("confirmed"), statuses.count("predicted")) == (3, 57)
    assert 1 < done.stderr.count("run:") < 10
    assert "the rules predict 60 errors" in done.stderr


def test_an_output_of_a_type_that_numpy_lacks_is_not_compared_as_bytes(model, check):
    result = check(model("(float[2,8] x) => (y) { y = Cast<to=17>(x) }", opset=19), "opencv@5.1")
    assert (result.evidence, [f for f in result.findings if f.status == "confirmed"]) == ("built", [])


def test_a_model_of_photos_gets_both_ranges_of_pixels(model, check):
    result = check(model("(float[1,128,160,3] x) => (y) { y = Relu(x) }"))
    assert result.measured.inputs == ["signed noise", "image-like values in 0..1", "image-like values in 0..255"]


@pytest.mark.parametrize(("sign", "needs"), [("Identity", "0..255"), ("Neg", "large logits")])
def test_an_exponential_in_a_model_of_photos_meets_large_values_of_either_sign(sign, needs, model, check):
    (finding,) = check(model(f"(float[1,128,160,3] x) => (y) {{ s = {sign}(x) y = Softplus(s) }}")).findings
    assert (finding.severity, needs in finding.message) == ("warning", True)


def test_a_step_that_the_target_drops_is_no_rounding(model, cli):
    path = model("(float[2,4,6] x) => (y) { t = Transpose<perm=[0,2,1]>(x) m = MatMul(x, t) y = Sign(m) }")
    (result,) = cli(path, "-t", "opencv@4.8", "--no-rules", "--format", "json").results
    assert (result["verdict"], result["findings"][0]["effect"]) == ("incompatible", "wrong")


def test_the_evaluator_does_not_outvote_onnx_runtime_and_the_finding_says_who_differs(model, cli):
    path = model("""(float[6,2,5] x) => (y) <float[1,16,5] w, float[1,16,4] r, float[1,32] b, float[1,2,4] h> {
        g, last, cell = LSTM<hidden_size=4, clip=0.5>(x, w, r, b, "", h, h) y = Relu(g) }""")
    (result,) = cli(path, "-t", "opencv@5.1", "--no-rules", "--format", "json").results
    assert result["verdict"] == "incompatible"
    assert "onnx's evaluator gives what the target does" in result["findings"][0]["observed"]


@pytest.mark.parametrize(("dims", "severity"), [({}, "warning"), ({"W": "64..128"}, "error")])
def test_a_node_meets_an_odd_size_behind_a_stride(dims, severity, model, check):
    path = model("""(float[1,3,32,W] x) => (y) <float[4,3,3,3] k, float[4] s = {1,1,1,0.5}> {
        c = Conv<kernel_shape=[3,3], pads=[1,1,1,1], strides=[2,2]>(x, k)
        [r] y = Resize<mode="linear", coordinate_transformation_mode="half_pixel">(c, "", s) }""")
    assert [(f.node.name, f.severity, f.status) for f in check(path, dims=dims).findings] == [
        ("r", severity, "confirmed")
    ]


PRELU = "(float[2,4,6] x, float[2,8] z) => (y, w) <float[4,6] s> { [p] y = PRelu(x, s) l = Log(z) w = Relu(l) }"


def test_a_logarithm_elsewhere_does_not_take_the_negative_values_from_a_node(model, check):
    assert [f.node.name for f in check(model(PRELU), "opencv@4.8").errors] == ["p"]


def test_a_given_sample_that_is_invalid_for_one_node_still_tests_the_others(model, check):
    x, z = (
        np.linspace(1, 2, 48, dtype=np.float32).reshape(2, 4, 6),
        np.linspace(1, 2, 16, dtype=np.float32).reshape(2, 8),
    )
    result = check(model(PRELU), "opencv@4.8", inputs=[{"x": x, "z": z}, {"x": -x, "z": -z}])
    assert [f.node.name for f in result.errors if f.status == "confirmed"] == ["p"]


QUANTIZED = """(float[16,6] x) => (y)
    <float s = {0.05}, uint8 z = {120}, int8[6,6] w, int8 u = {0}, int32[6] b = {%s}> {
    q = QuantizeLinear(x, s, z) m = QLinearMatMul(q, s, z, w, s, u, s, z)
    [dense] g = com.microsoft.QGemm<transB=1>(m, s, z, w, s, u, b, s, z)
    h = QLinearMatMul(g, s, z, w, s, u, s, z) y = DequantizeLinear(h, s, z) }"""


def test_a_small_fault_between_quantised_layers_is_found_at_its_node(model, cli, tmp_path):
    """OpenCV 5 drops the bias, which is worth less than two steps."""
    path = model(QUANTIZED % "36,-36,36,-36,36,-36")
    done = cli(path, "-t", "opencv@5.1", "--no-rules", "--format", "json", "--repro", tmp_path / "cases")
    (finding,) = done.results[0]["findings"]
    assert (finding["node"]["name"], finding["severity"], finding["status"]) == ("dense", "error", "confirmed")
    case = json.loads(Path(finding["repro"], "case.json").read_text())
    assert np.load(Path(finding["repro"], case["trials"][0]["expected"][case["outputs"][0]])).dtype == np.float32
