import numpy as np
import onnx
import pytest

from compatlint.errors import UsageError
from compatlint.inputs.distributions import FIRST_STEP, LATER_STEP

LSTM = """(float[5,1,3] x, float[1,1,4] u, float[1,1,4] v) => (float[5,1,1,4] y, float[1,1,4] c, float[1,1,4] h)
    <float[1,16,3] w, float[1,16,4] r> { y, h, c = LSTM<hidden_size=4>(x, w, r, , , u, v) }"""
CELL = """(float[1,4] x, float[1,4] s) => (float[1,4] y, float[1,4] t) <float[4,4] w> {
    a = Add(x, s) m = MatMul(a, w) t = Tanh(m) y = Relu(t) }"""


def steps_of(reference):
    steps = [sample for sample in reference.samples if sample.distribution.name in (FIRST_STEP, LATER_STEP)]
    return steps, [{name: np.load(file) for name, file in step.feeds.items()} for step in steps]


def pairs(plan):
    return {pair.input.name: pair.output.name for pair in plan.state}


def test_a_decoder_runs_a_padded_prompt_and_then_single_tokens_on_its_own_cache(decoder, reference_of):
    reference = reference_of(decoder())
    steps, feeds = steps_of(reference)
    assert [feed["d"].shape[1] for feed in feeds] == [0, 6, 7, 8]
    assert feeds[0]["b"].tolist() == [[1] * 6, [0, 0, 1, 1, 1, 1]]
    assert feeds[0]["c"].tolist() == [[0, 1, 2, 3, 4, 5], [0, 0, 0, 1, 2, 3]]
    assert feeds[2]["b"].tolist() == [[1] * 8, [0, 0] + [1] * 6]
    assert feeds[2]["c"].tolist() == [[7], [5]]
    assert np.array_equal(feeds[2]["d"], reference.array(reference.model.graph.values["z"], steps[1]))
    assert not any(step.is_guess for step in steps)


def test_steps_outside_the_users_sizes_only_make_the_state(decoder, reference_of):
    _, feeds = steps_of(reference_of(decoder(), dims={"p": "1..64", "s": 1, "n": 1}))
    assert [feed["d"].shape[1] for feed in feeds] == [1, 2, 3]


def test_a_recurrent_state_is_paired_by_the_graph_and_starts_at_zero(reference_of):
    reference = reference_of(LSTM)
    assert pairs(reference.plan) == {"u": "h", "v": "c"}
    _, feeds = steps_of(reference)
    assert [bool(feed["u"].any()) for feed in feeds] == [False, True, True, True]


def test_a_pair_that_only_the_shapes_suggest_is_a_guess_until_the_user_names_it(reference_of):
    assert [step.is_guess for step in steps_of(reference_of(CELL))[0]] == [True] * 4
    assert [step.is_guess for step in steps_of(reference_of(CELL, state={"s": "t"}))[0]] == [False] * 4


def test_the_user_can_say_that_an_input_is_no_state(plan_of):
    assert pairs(plan_of(LSTM, state={"*": ""})) == {}


def test_joined_inputs_are_no_cache(plan_of):
    graph = "(float[1,A,4] x, float[1,B,4] z) => (y, float[1,?,4] j) { j = Concat<axis=1>(x, z) y = Relu(j) }"
    assert pairs(plan_of(graph)) == {}


@pytest.mark.parametrize(("output", "words"), [("nothing", "no such output"), ("y", "cannot feed it")])
def test_a_pair_that_cannot_be_is_refused(output, words, plan_of):
    with pytest.raises(UsageError, match=words):
        plan_of(LSTM, state={"u": output})


def test_a_decoder_is_checked_with_no_flags(decoder, model, check):
    result = check(model(decoder()), "onnxruntime")
    assert (result.verdict, result.evidence) == ("compatible", "executed")
    assert LATER_STEP in result.measured.inputs


MERGED = """(int64[n,s] a, int64[n,t] b, float[n,p,8] d, bool[1] e) => (float[n,?,8] y, float[n,?,8] z)
    <float[90,8] words, int64[1] one = {1}> {
        x = Gather(words, a) f = Cast<to=1>(b) bias = Unsqueeze(f, one)
        y, z = If(e) <then_branch = first () => (y1, z1) {
            z1 = Identity(x) k1 = Transpose<perm=[0,2,1]>(x) s1 = MatMul(x, k1) m1 = Add(s1, bias) y1 = MatMul(m1, x)
        }, else_branch = later () => (y2, z2) {
            z2 = Concat<axis=1>(d, x) k2 = Transpose<perm=[0,2,1]>(z2) s2 = MatMul(x, k2) m2 = Add(s2, bias)
            y2 = MatMul(m2, z2)
        }>
    }"""
GROUPED = """<ir_version: 8, opset_import: ["": 14, "com.microsoft": 1]>
    g (int64[n,s] a, int64[n,t] b, float[n,1,p,8] k, float[n,1,p,8] v)
    => (float[n,s,8] y, float[n,1,?,8] keys, float[n,1,?,8] values)
    <float[90,8] words, int64[1] axis = {1}, int64 one = {1}> {
        x = Gather(words, a) sum = ReduceSum(b, axis) last = Sub(sum, one) ends = Cast<to=6>(last)
        dims = Shape(b) length = Gather(dims, one) total = Cast<to=6>(length)
        y, keys, values = com.microsoft.GroupQueryAttention<num_heads=1, kv_num_heads=1>(x, x, x, k, v, ends, total)
    }"""


def test_a_merged_decoder_takes_the_branch_that_suits_its_cache(reference_of):
    reference = reference_of(MERGED)
    assert reference.compute_outputs(reference.planned.samples) == {}
    _, feeds = steps_of(reference)
    assert [(feed["d"].shape[1], feed["e"].item()) for feed in feeds] == [(0, True), (6, False), (7, False), (8, False)]


def test_a_switch_that_the_user_sets_decides_no_sizes(plan_of):
    plan = plan_of(MERGED, ranges={"e": "1..1"}, dims={"p": 1, "s": 4, "t": 4})
    assert plan.first.sizes["b"] == [1, 4]


def test_the_mask_of_a_fused_attention_covers_its_cache(model, check):
    proto = onnx.parser.parse_model(GROUPED)
    proto.graph.initializer.append(onnx.numpy_helper.from_array(np.random.default_rng(0).random((90, 8), "f"), "words"))
    result = check(model(proto), "onnxruntime")
    assert (result.verdict, result.evidence) == ("compatible", "executed")
    assert all(sizes["b"][1] == sizes["a"][1] + sizes["k"][2] for sizes in result.shapes)
    assert LATER_STEP in result.measured.inputs


def test_an_output_that_only_the_first_step_fills_is_seen_to_respond(reference_of):
    graph = MERGED.replace(" z)", " z, float[n,?,8] w)", 1).replace("y, z = If", "y, z, w = If")
    graph = graph.replace("z1) {", "z1, w1) { w1 = Neg(x)").replace("z2) {", "z2, w2) { w2 = Slice(x, one, one, one)")
    reference = reference_of(graph)
    assert reference.response(reference.model.graph.values["w"], reference.samples[:2]).is_unresponsive
    assert reference.unresponsive_outputs(reference.samples) == 0


def test_the_steps_end_before_the_first_that_is_no_valid_input(reference_of):
    graph = """(float[1,4] x, float[1,4] s) => (int32[1,4] y, float[1,4] t) <float far = {1500000000}> {
        t = Add(s, far) a = Add(s, x) y = Cast<to=6>(a) }"""
    assert len(steps_of(reference_of(graph, state={"s": "t"}))[0]) == 2
