"""A plain check says cheaply which fixes are available, and what `--fix` leaves has a reason."""

import shlex
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import compatlint
from compatlint.model.io.weights import Weights
from compatlint.repair.advice import availability
from compatlint.repair.editor.context import RewriteContext
from compatlint.repair.rewrite import find_rewrite, replaces

DILATED = "MaxPool<kernel_shape=[2,2], dilations=[2,2]>"
# The head of a detector that needs no NMS: the best scores, and the boxes and the classes that they belong to.
END_TO_END = """(float[1,400,8] scores, float[1,400,4] boxes) => (top, label, box)
    <int64[1] k = {300}, int64 classes = {8}, int64[2] flat = {1,-1}, int64[1] last = {2}, int64[3] four = {1,1,4}> {
    all = Reshape(scores, flat)
    [topk] top, index = TopK(all, k)
    [div] anchor = Div(index, classes)
    label = Cast<to=1>(anchor)
    column = Unsqueeze(anchor, last)
    places = Tile(column, four)
    [gather] box = GatherElements<axis=1>(boxes, places)
}"""


def by_node(findings):
    return {finding.node.name: finding for finding in findings if finding.node and finding.severity == "error"}


def test_the_head_of_an_end_to_end_detector_has_a_fix_only_where_preconditions_hold(model):
    path = model(END_TO_END)
    before = by_node(compatlint.check(path, "opencv@4.6", probe="never")[0].findings)
    assert (before["div"].fix, before["div"].unfixed) == ("compute-in-float", None)  # an index is small
    assert (before["topk"].fix, before["topk"].command, before["topk"].unfixed.reason) == (None, None, "not-applicable")
    assert (before["gather"].fix, before["gather"].command) == (None, None)
    left = compatlint.fix(path, "opencv@4.6", probe="never")[0].fixed.remaining
    assert set(by_node(left)) == {name for name, finding in before.items() if not finding.fix}
    assert all(finding.unfixed for finding in left)


@pytest.mark.parametrize(
    ("graph", "opset", "target", "reason", "words"),
    [
        ("(float[3,3] x) => (y) { y = NonZero(x) }", 13, "4.10", "no-rewrite", "No rewrite is known"),
        (f"(float[1,4,H,W] x) => (y) {{ y = {DILATED}(x) }}", 13, "4.10", "needs-sizes", "`--shape=x:1x4x64x64`"),
        ("(int32[1,8] x) => (y) <int32 d = {60}> { y = Div(x, d) }", 13, "4.10", "needs-unsafe", "-2^21 and 2^21"),
        (
            "(float[1,1,40,40] x) => (y) { y = MaxPool<kernel_shape=[10,10], dilations=[2,2]>(x) }",
            13, "4.10", "not-applicable", "because its window has more than 81 elements",
        ),
        (
            "(float[1,2,4,1] x) => (y) <int64[8] p = {0,0,0,20,0,0,0,20}> { y = Pad<mode=\"wrap\">(x, p) }",
            19, "4.6", "needs-operator", "pad-to-gather would need a form of Gather",
        ),
    ],
)  # fmt: skip
def test_what_is_left_has_a_reason_in_every_report(graph, opset, target, reason, words, model, cli):
    model(graph, opset=opset)
    arguments = "model.onnx", "-t", f"opencv@{target}", "--probe", "never", "--fix"
    report = cli(*arguments, "--format", "json=report.json", "--format", "markdown=report.md", "--format", "text")
    (left,) = compatlint.fix("model.onnx", f"opencv@{target}", probe="never")[0].fixed.remaining[:1]
    assert (left.unfixed.reason, words in left.unfixed.message) == (reason, True)
    shown = {"no-rewrite": "where no fix is available", "needs-sizes": "--shape=x:1x4x64x64"}.get(reason, words)
    assert shown in " ".join(report.stdout.split())
    assert f'"reason": "{reason}"' in Path("report.json").read_text()
    assert shown in Path("report.md").read_text()


@pytest.mark.parametrize(
    "graph",
    [f"(float[1,4,H,W] x) => (y) {{ y = {DILATED}(x) }}", "(int32[1,8] x) => (y) <int32 d = {2}> { y = Div(x, d) }"],
)
def test_the_command_has_the_flags_that_it_takes(graph, model, cli):
    model(graph)
    (result,) = compatlint.check("model.onnx", "opencv@4.10", probe="never")
    done = cli(*shlex.split(result.errors[0].command)[1:], "--probe=always", "--format", "json")
    assert done.results[0]["fixed"]["verified"]


def test_an_assumption_is_made_only_where_it_is_needed_and_is_stated(model):
    path = model("""(int64[1,8] x, float[1,8,50] s) => (y, z) <int64 d = {7}> {
        y = Div(x, d) i = ArgMax<axis=2>(s) z = Div(i, d) }""")
    safe = compatlint.fix(path, "opencv@4.10", probe="never")[0].fixed
    assert (len(safe.changes), safe.assumptions, safe.verdict) == (1, [], "incompatible")
    unsafe = compatlint.fix(path, "opencv@4.10", unsafe=True)[0].fixed
    assert unsafe.verified
    assert unsafe.assumptions == [
        "compute-in-float assumes of the Div that gives 'y' that its integers lie between -2^21 and 2^21."
    ]


def test_a_precondition_that_crashes_costs_only_its_fix(model, monkeypatch):
    @replaces("MaxPool", requires=lambda ctx: ctx.attributes["strides"])
    def clumsy(ctx):
        """Requires an attribute that is not there."""

    monkeypatch.setattr(availability, "find_rewrite", lambda n: clumsy if n == "pool-to-slices" else find_rewrite(n))
    (result,) = compatlint.check(
        model(f"(float[1,4,8,8] x) => (y) {{ y = {DILATED}(x) }}"), "opencv@4.10", probe="never"
    )
    assert [(f.fix, f.unfixed.reason) for f in result.errors] == [(None, "not-applicable")]


def test_a_plain_check_builds_nothing_for_a_huge_result(model, monkeypatch):
    pool = "MaxPool<kernel_shape=[3,3], dilations=[2,2], pads=[16777216,2,2,2]>"
    path = model(f"(float[1,8,16,16] x) => (y) {{ y = {pool}(x) }}")
    monkeypatch.setattr(RewriteContext, "__init__", lambda *_: pytest.fail("a rewrite was run"))
    tracemalloc.start()
    try:
        (result,) = compatlint.check(path, "opencv@4.10", probe="never")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert {finding.fix for finding in result.errors} == {"pool-to-slices"}
    assert peak < 2**26  # one array with an index for each row of the result would take twice that


def test_a_plain_check_reads_no_large_weight(model, monkeypatch):
    path = model("(int64[2,5] ids) => (y) <float[500,40] table> { y = Gather(table, ids) }")
    sizes, read = [0], Weights.read
    monkeypatch.setattr(Weights, "read", lambda self, tensor: sizes.append(np.prod(tensor.dims)) or read(self, tensor))
    (result,) = compatlint.check(path, "opencv@4.6", probe="never")
    assert {finding.fix for finding in result.errors} == {"lookup-by-matmul"}
    assert max(sizes) < 500 * 40


def test_a_check_with_available_fixes_does_not_import_onnx_ir(model):
    script = (
        "import sys, compatlint\n"
        "(result,) = compatlint.check(sys.argv[1], 'opencv@4.6', probe='never')\n"
        "assert any(finding.fix for finding in result.findings) and 'onnx_ir' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, model(END_TO_END)], check=True)
