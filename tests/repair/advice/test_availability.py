"""A plain check says cheaply which fixes are available, and what `--fix` leaves has a reason."""

import shlex
import subprocess
import sys
import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import compatlint
from compatlint.guard import OutputGuard
from compatlint.input_specs import parse_shape
from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.io.load import load
from compatlint.model.io.weights import Weights
from compatlint.options import FixOptions, Options
from compatlint.pipeline.examples import build_example, save_example
from compatlint.pipeline.single import check_model
from compatlint.predict.engine import Predictor
from compatlint.predict.rulebook import all_rules, load_rulebook
from compatlint.repair.advice import availability
from compatlint.repair.editor.context import RewriteContext
from compatlint.repair.rewrite import find_rewrite, replaces
from compatlint.targets import find_backend, parse_targets

# These rules cover more than their fixes do, and their bad example is one of the rest.
WIDER_THAN_THEIR_FIXES = {
    "unsupported-operator", "needs-plugin", "rank-limit", "if-branches-differ", "constant-kind",
    "parameter-dropped", "weights-not-constant", "shape-input-not-folded", "onehot-values",
    "legacy-broadcast", "attribute-ignored-in-0-3", "squeeze-dynamic", "elu-alpha", "sequence-values",
    "batch-first-recurrent", "recurrent-form",
}  # fmt: skip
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


def bad_examples(runtime):
    """Each rule or case that names a fix, with its bad example and the options for the newest release that has it."""
    forms = (form for loaded in all_rules().values() for form in (loaded, *loaded.cases))
    rules = [f.rule for f in forms if f.rule.runtime == runtime and (f.case or f.rule).examples and f.rule.fixes]
    for count, rule in enumerate(rule for rule in rules if rule.effect != "usage"):
        given = rule.examples
        storage = {"external_weights": given.external_weights, "sparse_weights": given.sparse_weights}
        path = save_example(build_example(given.bad, given.opset), Path(f"{count}.onnx"), **storage)
        options = Options(probe="never", shapes={name: parse_shape(shape) for name, shape in given.shapes.items()})
        plan = plan_sizes(load(path), options, {})
        newest = next(
            release.number
            for release in reversed(find_backend(runtime).releases)
            for found in Predictor(load_rulebook(runtime), release.number, plan).predict()
            if found.rule.id == rule.id and (found.rule.title == rule.title or rule is all_rules()[rule.id].rule)
        )
        yield rule, str(path), replace(options, targets=(f"{runtime}@{newest}",))


@pytest.mark.parametrize(
    "runtime", sorted({rule.rule.runtime for rule in all_rules().values() if rule.rule.fixes} - {"onnx"})
)
def test_each_rule_that_names_a_fix_is_repaired_on_its_example_in_one_run(runtime, pool):
    def run(path, options, fix=None):
        targets = [pool.resolve(*parse_targets(options.targets), options)]
        return check_model(path, options, fix, targets, pool, OutputGuard())[0]

    def with_flags(options, flags):
        pins = (flag.removeprefix("--shape=").split(":") for flag in flags - {"--unsafe-fixes"})
        pinned = replace(options, shapes=options.shapes | {name: parse_shape(shape) for name, shape in pins})
        return pinned, FixOptions(unsafe="--unsafe-fixes" in flags)

    def flags_of(findings):
        return {flag for finding in findings if finding.unfixed for flag in finding.unfixed.flags}

    wrong, repaired, refused = [], set(), {}
    for rule, path, options in bad_examples(runtime):
        own = [finding for finding in run(path, options).findings if finding.rule == rule.id]
        if not all(finding.command for finding in own):
            refused[rule.id] = own[0].unfixed
            continue
        flags = flags_of(own)
        fixed = run(path, *with_flags(options, flags)).fixed
        if more := flags_of(fixed.remaining) - flags:  # a later step of the repair needs them
            flags |= more
            fixed = run(path, *with_flags(options, flags)).fixed
        if left := [f for f in fixed.remaining if f.rule == rule.id or f.severity == "error"]:
            refused[rule.id] = left[0].unfixed
            if not all(finding.unfixed for finding in left):
                wrong.append(f"{rule.id} is left without a reason")
            continue
        if (again := run(fixed.path, *with_flags(options, flags)).fixed) and again.path:
            wrong.append(f"{rule.id} is changed by a second repair: {again.changes}")
        repaired.add(rule.id)
    # A rule's fixes serve all of its cases, and some of those may be beyond them.
    unexcused = (name for name in refused.keys() - repaired if name.partition("/")[2] not in WIDER_THAN_THEIR_FIXES)
    wrong += [f"{name} is not repaired: {refused[name]}" for name in unexcused]
    print(f"{len(repaired)} rules are repaired", *wrong, sep="\n")
    assert repaired
    assert not wrong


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
    assert words in " ".join(report.stdout.split())
    assert f'"reason": "{reason}"' in Path("report.json").read_text()
    assert "Left: " in Path("report.md").read_text()


@pytest.mark.parametrize(
    "graph",
    [f"(float[1,4,H,W] x) => (y) {{ y = {DILATED}(x) }}", "(int32[1,8] x) => (y) <int32 d = {2}> { y = Div(x, d) }"],
)
def test_the_command_has_the_flags_that_it_takes(graph, model, cli):
    model(graph)
    (result,) = compatlint.check("model.onnx", "opencv@4.10", probe="never")
    done = cli(*shlex.split(result.errors[0].command)[1:], "--format", "json")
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
