"""A repair stays small, and what it costs is measured."""

from collections import Counter
from pathlib import Path

import onnx
import pytest

import compatlint
from compatlint.budget import Budget, OutOfTimeError
from compatlint.repair.cost import measure_latency
from compatlint.report.cost import labelled
from compatlint.results import Cost, Fixed, Latency

STEADY, SLOWER, NOISY = [0.010, 0.010, 0.011], [0.02, 0.02, 0.021], [0.01, 0.02, 0.05]
# What torch.onnx.export writes for scaled_dot_product_attention without a mask, and then a LayerScale.
ATTENTION = """(float[1,4,96,16] q, float[1,4,16,96] k) => (y)
    <bool[1,1,1,96] keep = {%s}, float zero = {0}, float masked = {-inf}, int64[3] flat = {1,384,96}, float[96] scale> {
    mask = Where(keep, zero, masked)
    scores = MatMul(q, k)
    biased = Add(scores, mask)
    weights = Softmax<axis=3>(biased)
    is_nan = IsNaN(weights)
    guarded = Where(is_nan, zero, weights)
    rows = Reshape(guarded, flat)
    y = Mul(rows, scale)
}"""


def repaired(path, target):
    fixed = compatlint.fix(path, target, probe="always")[0].fixed
    assert fixed.verified
    return onnx.load(fixed.path)


def test_a_mask_of_zeros_and_its_guard_go_and_no_constant_is_repeated(model):
    result = repaired(model(ATTENTION % ",".join("1" * 96)), "opencv@4.6")
    assert {node.op_type for node in result.graph.node} == {"MatMul", "Softmax", "Reshape", "Mul"}
    assert result.ByteSize() < 4000


def test_a_guard_stays_where_the_mask_has_an_infinity(model):
    path = model(ATTENTION % ",".join("1" * 95 + "0"))
    fixed = compatlint.fix(path, "opencv@4.6", probe="never")[0].fixed
    assert not any(change.startswith("drop-no-op") for change in fixed.changes)


def test_equal_constants_that_a_repair_writes_are_stored_once(model):
    graph = "(float[1,2,128,64] x) => (y) <float[128,1] c> { a = Mul(x, c) b = Relu(a) y = Mul(b, c) }"
    sizes = Counter(tuple(tensor.dims) for tensor in repaired(model(graph), "opencv@4.6").graph.initializer)
    assert sizes == {(1, 2, 128, 64): 1}


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        (STEADY, SLOWER, "10 ms to 20 ms (+100%)"),
        (STEADY, STEADY, "10 ms to 10 ms (no measurable change)"),
        (STEADY, NOISY, "10 ms to 20 ms, but the machine was too noisy to tell them apart"),
        ([], STEADY, "10 ms"),
    ],
)
def test_the_change_is_described(before, after, words):
    before, after = (measure_latency(lambda _, times=times: [1, *times], 1, Budget()) for times in (before, after))
    costs = {"cost_before": Cost(2_000_000, 10, before), "cost_after": Cost(2_300_000, 12, after)}
    described = labelled(Fixed(changes=["c"], path="fixed.onnx", verdict="compatible", verified=True, **costs))
    assert described == [("size", "2.0 MB to 2.3 MB (+15%), and 10 to 12 nodes"), ("latency", words)]


def test_the_warm_up_does_not_count_and_a_slow_model_runs_few_times():
    assert measure_latency(lambda runs: [9.0] + [2.0] * (runs - 1), 2.0, Budget()) == Latency(2.0, 0, 3, False)


def test_a_slow_model_is_not_run_again_when_the_probe_has_timed_it():
    assert measure_latency(pytest.fail, 2.0, Budget(), [2.0] * 3) == Latency(2.0, 0, 3, False)


def test_a_lack_of_time_costs_only_the_latency():
    def interrupted(_):
        raise OutOfTimeError

    assert measure_latency(interrupted, 2.0, Budget()) is None
    assert measure_latency(lambda runs: [2.0] * runs, 2.0, Budget(10)) is None


@pytest.mark.parametrize(
    ("op", "ran"), [('MaxPool<kernel_shape=[2,2], auto_pad="SAME_LOWER">', True), ("Hardmax", False)]
)
def test_a_result_has_the_costs_before_and_after(op, ran, model):
    path = model(f"(float[1,4,8,8] x) => (y) {{ y = {op}(x) }}")
    (result,) = compatlint.fix(path, "opencv@4.10")
    before, after, written = result.fixed.cost_before, result.fixed.cost_after, Path(result.fixed.path)
    assert (before.size, before.nodes, bool(before.latency)) == (Path(path).stat().st_size, 1, ran)
    assert after.size == written.stat().st_size
    assert after.nodes == sum(node.op_type != "Constant" for node in onnx.load(written).graph.node)
    assert min(after.latency.runs, len(result.fixed.measured.repeats)) >= 3
    assert "latency: " in str(result)
