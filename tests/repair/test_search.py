"""The search finds repairs that the real OpenCV accepts: for layers that it lacks, and for faults without a rule."""

import pytest

import compatlint
from compatlint.predict.rulebook import all_rules
from tests.repair.rewrites.unroll_loop import counting_loop

STACKED_STEPS = """(float[2,5,6] x) => (float[2,5,6] y) <int64 steps = {5}, bool yes = {1}> {
    none = SequenceEmpty()
    all = Loop<body = turn (int64 t, bool on, seq(float[2,6]) done) => (bool again, seq(float[2,6]) more) {
        again = Identity(on)  row = Gather<axis=1>(x, t)  h = Tanh(row)  more = SequenceInsert(done, h)
    }>(steps, yes, none)
    y = ConcatFromSequence<axis=1, new_axis=1>(all)
}"""
QUANTIZED_LAYER = """(float[5,8] x) => (y) <uint8[8,4] w, uint8 w_zero = {1}, float w_scale = {0.02}> {
    q, scale, zero = DynamicQuantizeLinear(x)
    sums = MatMulInteger(q, w, zero, w_zero)
    both = Mul(scale, w_scale)
    real = Cast<to=1>(sums)
    y = Mul(real, both)
}"""
EMBEDDING = "(int64[2,5] ids) => (y) <float[11,4] table> { y = Gather(table, ids) }"


@pytest.mark.parametrize(
    ("graph", "target", "rewrite"),
    [
        (counting_loop("many", "Less(f, stop)")[1], "4.10", "unroll-loop"),
        (STACKED_STEPS, "4.10", "unpack-sequence"),
        (QUANTIZED_LAYER, "4.10", "products-in-float"),
        (EMBEDDING, "4.6", "lookup-by-matmul"),
    ],
    ids=["counter", "sequence", "quantised", "embedding"],
)
def test_safe_fixes_give_a_verified_file(graph, target, rewrite, model):
    (result,) = compatlint.fix(model(graph), f"opencv@{target}")
    assert (result.verdict, result.fixed.verdict, result.fixed.verified) == ("incompatible", "compatible", True)
    assert any(change.startswith(rewrite) for change in result.fixed.changes)


@pytest.mark.parametrize(
    ("rule", "target"),
    [
        ("tanh-gelu-fusion", "4.10"),
        ("depthwise-add-fusion", "4.7"),
        ("fused-past-output", "4.5"),
    ],
)
def test_an_unpredicted_fusion_is_broken(rule, target, model, cli):
    path = model(all_rules()[f"opencv/{rule}"].rule.examples.bad)
    (result,) = cli(path, "-t", f"opencv@{target}", "--no-rules", "--fix", "--format", "json").results
    assert {finding["rule"] for finding in result["findings"] if finding["severity"] == "error"} == {
        "opencv/unpredicted"
    }
    assert result["fixed"]["verified"]
    assert compatlint.check(result["fixed"]["path"], f"opencv@{target}", probe="always")[0].verdict == "compatible"


def test_of_several_guesses_at_one_node_only_the_one_that_helped_is_kept(model, cli):
    path = model("(float[2,4,6] x) => (y) <float c = {0.5}> { y = Max(x, c) }")
    done = cli(path, "-t", "opencv@4.6", "--no-rules", "--fix", "--format", "json", "--debug")
    fixed = done.results[0]["fixed"]
    assert "verified after 2 steps" in done.stderr  # align-ranks comes first, and does not help
    assert (fixed["verified"], [change.split()[0] for change in fixed["changes"]]) == (True, ["clip-to-relu"])


def test_a_cause_that_shows_only_at_further_sizes_is_fixed_everywhere_at_once(model, cli):
    conv = "Conv<kernel_shape=[3,3], pads=[1,1,1,1], group=4>"
    layers = " ".join(f"v{k + 1} = {conv}(v{k}, w)" for k in range(8))
    path = model(f"(float[1,4,H,W] v0) => (v8) <float[4,1,3,3] w> {{ {layers} }}")
    done = cli(path, "-t", "opencv@4.10", "--fix", "--format", "json", "--debug")
    assert done.results[0]["fixed"]["verified"]
    assert done.stderr.count("verified after") == 1
