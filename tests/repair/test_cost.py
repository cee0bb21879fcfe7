"""A repair stays small, and what it costs is measured."""

from collections import Counter

import onnx
import pytest

import compatlint
from compatlint.options import Options
from compatlint.pipeline.direct import opened, runner_for
from compatlint.repair.cost import Cost, Latency, describe_change, measure_latency
from compatlint.targets import parse_targets

STEADY, SLOWER, NOISY = (Latency.of(t) for t in ([0.010, 0.010, 0.011], [0.02, 0.02, 0.021], [0.01, 0.02, 0.05]))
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
        (None, STEADY, "10 ms; the original does not run there"),
    ],
)
def test_the_change_is_described(before, after, words):
    sentences = describe_change(Cost(2_000_000, 10, before), Cost(2_300_000, 12, after))
    assert sentences == ["Size: 2.0 MB to 2.3 MB (+15%). Nodes: 10 to 12.", f"Latency: {words}."]


def test_the_warm_up_does_not_count_and_a_slow_model_runs_few_times():
    assert measure_latency(lambda runs: [9.0] + [2.0] * (runs - 1), 2.0) == Latency(2.0, 0, 3)


@pytest.mark.parametrize(("op", "runs"), [("Relu", 15), ("NonZero", None)])
def test_latency_is_measured_on_the_target(op, runs, model, pool):
    with opened(model(f"(float[2,8] x) => (y) {{ y = {op}(x) }}"), Options(), pool) as reference:
        runner = runner_for(reference, *parse_targets(["opencv@4.10"]), pool)
        latency = measure_latency(runner.time_runs, 0.001)
    assert (latency and latency.runs) == runs
