import numpy as np
import pytest

from compatlint.errors import UsageError
from compatlint.inputs.distributions import LATER_STEP
from compatlint.reference import instrumentation
from compatlint.reference.reference import Reference
from compatlint.reference.sample_run import SampleRun
from compatlint.runtimes.worker import Failure

LOGARITHM = "(float[4,4] x) => (y) <float[4,4] w> { l = Log(x) y = MatMul(l, w) }"
REFLECTED = '(float[1,L] x) => (y) <int64[4] p = {0,%d,0,0}> { y = Pad<mode="reflect">(x, p) }'


def arrays(reference, name="x"):
    return [np.load(sample.feeds[name]) for sample in reference.samples]


def test_noise_that_is_invalid_gives_way_to_positive_values(reference_of):
    reference = reference_of(LOGARITHM)
    valid = [sample for sample in reference.samples if sample not in reference.selection.broken]
    assert valid[0] is reference.samples[0]
    assert all(np.load(sample.feeds["x"]).min() >= 0 for sample in valid)


def test_a_model_with_no_valid_sample_leaves_only_what_follows_undefined(reference_of):
    reference = reference_of("(float[4] x) => (y, z) { d = Sub(x, x) q = Div(d, d) y = Cast<to=6>(q) z = Neg(x) }")
    assert {value.name for value in reference.undefined(reference.samples[0])} == {"y"}


def test_validity_is_judged_on_the_values_themselves_where_they_cannot_be_summarised(reference_of, monkeypatch):
    monkeypatch.setattr(instrumentation, "summarized", lambda protos, *_: protos)
    reference = reference_of(LOGARITHM)
    assert np.load(reference.samples[0].feeds["x"]).min() > 0
    assert not reference.problem


def test_a_sample_of_unknown_validity_gives_no_pass(model, check, monkeypatch):
    monkeypatch.setattr(instrumentation, "summarized", lambda protos, *_: protos)
    monkeypatch.setattr(SampleRun, "arrays", lambda *_: {})
    result = check(model(LOGARITHM), "onnxruntime")
    assert result.verdict == "unknown"
    assert "whether the test inputs are valid" in str(result.unfinished)


@pytest.mark.parametrize(("pad", "length"), [(17, 19), (40, 64)])
def test_a_size_that_the_reference_refuses_gives_way_to_another(pad, length, reference_of):
    reference = reference_of(REFLECTED % pad)
    assert {array.shape for array in arrays(reference)} == {(1, length)}
    assert "x:1x16" in reference.selection.notes[0]


def test_no_advice_names_a_size_that_the_reference_refused(model, check):
    graph = """(float[1,1,4,L] x) => (y) <int64[8] p = {0,0,0,70,0,0,0,0}, int64[1] a = {3}> {
        r = Pad<mode="reflect">(x, p) s = Shape(r) t = Cast<to=1>(s) n = Gather(t, a) y = Mul(r, n) }"""
    result = check(model(graph))
    commands = [finding.command for finding in result.findings if finding.command and "--shape" in finding.command]
    assert commands
    assert all(f"x:1x1x4x{result.shapes[0]['x'][3]}" in command for command in commands)
    assert result.shapes[0]["x"][3] > 70


def test_a_model_with_fixed_sizes_gets_no_advice_about_sizes(model, check):
    result = check(model(REFLECTED.replace("L", "4") % 9), "onnxruntime")
    assert result.verdict != "compatible"
    assert "--shape" not in (result.error or "")


def test_an_input_without_a_rank_is_probed_at_a_guess_that_no_rule_sees(reference_of):
    reference = reference_of("(float[] x, float[] z) => (y) { y = MatMul(x, z) }")
    assert not reference.plan.tried
    assert arrays(reference)[0].shape == (6, 6)
    assert "is a guess" in reference.selection.notes[0]


@pytest.mark.parametrize(
    "graph",
    [
        "(float[2,1,9,9] x, float[5,4] r, int64[5] i) => (y) { y = RoiAlign<output_height=2>(x, r, i) }",
        "(float[2,1,9,9] x, float[5,5] r) => (y) { y = MaxRoiPool<pooled_shape=[2,2]>(x, r) }",
        "(float[12] x, int64[2] s) => (float[3,4] y) { y = Reshape(x, s) }",
        "(float[3,1] x, int64[3] s) => (y) { y = Expand(x, s) }",
        "(float[2,3] x, int64[1] k) => (y, i) { y, i = TopK(x, k) }",
        "(float[2,5] x, int64[2] s) => (float[2,2] y, float[2,3] z) { y, z = Split<axis=1>(x, s) }",
        "(float[3,9,2] x, int32[9] n) => (y) <float[1,4,2] w, float[1,4,4] r> { y = RNN<hidden_size=4>(x, w, r, , n) }",
        "(float[9,3] x, int64[9] t) => (y) { y = SoftmaxCrossEntropyLoss(x, t) }",
    ],
)
def test_the_first_inputs_generated_are_valid_for_their_operator(graph, reference_of):
    reference = reference_of(graph)
    assert reference.compute_outputs(reference.planned.samples) == {}


def test_a_range_replaces_every_guess_and_is_tried_at_its_ends(reference_of):
    graph = "(float[1,8] x, int64 n) => (y) { c = Cast<to=1>(n) y = Mul(x, c) }"
    reference = reference_of(graph, ranges={"x": "2..5", "n": [-3, 2**62 + 1]})
    assert not any(sample.is_guess for sample in reference.samples)
    assert (np.min(arrays(reference)), np.max(arrays(reference))) == (2, 5)
    assert (np.min(arrays(reference, "n")), np.max(arrays(reference, "n"))) == (-3, 2**62 + 1)


def test_an_input_without_a_range_is_still_guessed(reference_of):
    reference = reference_of("(float[1,8] x, float[1,8] z) => (y) { y = Mul(x, z) }", ranges={"x": "0..1"})
    assert np.max(arrays(reference)) == 1
    assert np.max(arrays(reference, "z")) > 100


@pytest.mark.parametrize(("dtype", "values"), [("uint8", "-1..5"), ("int32", "0.2..0.8"), ("float16", "0..1e6")])
def test_a_range_that_the_type_cannot_hold_is_refused(dtype, values, plan_of):
    with pytest.raises(UsageError, match="cannot take the range"):
        plan_of(f"({dtype}[2] x) => (y) {{ y = Identity(x) }}", ranges={"x": values})


def test_a_note_says_that_the_reference_refuses_the_end_of_a_range(reference_of):
    reference = reference_of("(int64[1,8] x) => (y) <float[1000,4] w> { y = Gather(w, x) }", ranges={"x": "0..1000"})
    assert "fails on the ends of the given ranges" in reference.selection.notes[0]


@pytest.mark.parametrize(
    "is_slow",
    [
        lambda sample: sample.shapes.sizes["x"][0] == 1,
        lambda sample: sample.shapes.sizes["x"][0] > 1,
        lambda sample: sample.distribution.name == LATER_STEP,
    ],
    ids=["first size", "later size", "step"],
)
def test_a_sample_on_which_the_reference_runs_out_of_time_gives_no_pass(is_slow, model, check, monkeypatch):
    compute_outputs = Reference.compute_outputs

    def too_slow(reference, samples):
        slow = filter(is_slow, samples)
        return compute_outputs(reference, samples) | dict.fromkeys(slow, Failure("timeout", "no answer", "run"))

    monkeypatch.setattr(Reference, "compute_outputs", too_slow)
    graph = "(float[N,4] x, float[N,4] s) => (float[N,4] y, float[N,4] t) { t = Add(x, s) y = Relu(t) }"
    result = check(model(graph), "onnxruntime", state={"s": "t"})
    assert result.verdict == "unknown"
    assert "did not finish" in str(result.unfinished)


def test_a_range_that_is_too_large_to_run_gives_no_pass_at_a_smaller_size(model, check):
    result = check(model("(float[N,L] x) => (y) { y = Relu(x) }"), "onnxruntime", dims={"L": f"1..{2**30}"})
    assert result.verdict == "unknown"
    assert "too large to make" in str(result.unfinished)


def test_a_range_for_an_input_that_the_model_lacks_is_refused(model, check):
    with pytest.raises(UsageError, match="no input named 'z'"):
        check(model(LOGARITHM), ranges={"z": "0..1"}, probe="never")
