"""What a report promises, `--fix` does; and what `--fix` leaves has a reason."""

import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import compatlint
from compatlint.guard import Guard
from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.io.load import load
from compatlint.options import FixOptions, Options, parse_shape
from compatlint.pipeline.examples import build_example, save_example
from compatlint.pipeline.single import check_model
from compatlint.predict.engine import Predictor
from compatlint.predict.rulebook import all_rules, load_rulebook
from compatlint.repair import rehearsal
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
def test_each_rule_that_names_a_fix_is_cured_on_its_example_and_fixing_settles(runtime, pool):
    def run(path, options, fix=None):
        targets = [pool.resolve(*parse_targets(options.targets), options)]
        return check_model(path, options, fix, targets, pool, Guard())[0]

    wrong, promised, refused = [], set(), {}
    for rule, path, options in bad_examples(runtime):
        own = [finding for finding in run(path, options).findings if finding.rule == rule.id]
        if not all(finding.command for finding in own):
            refused[rule.id] = own[0].unfixed
            continue
        flags = {flag for finding in own if finding.unfixed for flag in finding.unfixed.flags}
        pins = (flag.removeprefix("--shape=").split(":") for flag in flags - {"--unsafe-fixes"})
        pinned = replace(options, shapes=options.shapes | {name: parse_shape(shape) for name, shape in pins})
        settings = FixOptions(unsafe="--unsafe-fixes" in flags)
        fixed = run(path, pinned, settings).fixed
        if not fixed.path or any(f.rule == rule.id or f.severity == "error" for f in fixed.remaining):
            wrong.append(f"{rule.id} is not cured with {flags}: {[f.rule for f in fixed.remaining]} {fixed.notes}")
        elif (again := run(fixed.path, pinned, settings).fixed) and again.path:
            wrong.append(f"{rule.id} does not settle: {again.changes}")
        promised.add(rule.id)
    # A rule's fixes serve all of its cases, and some of those may be beyond them.
    unexcused = (name for name in refused.keys() - promised if name.partition("/")[2] not in WIDER_THAN_THEIR_FIXES)
    wrong += [f"{name} is promised nothing: {refused[name]}" for name in unexcused]
    print(f"{len(promised)} rules are promised a cure", *wrong, sep="\n")
    assert promised
    assert not wrong


def by_node(findings):
    return {finding.node.name: finding for finding in findings if finding.node and finding.severity == "error"}


def test_the_head_of_an_end_to_end_detector_is_promised_only_what_it_gets(model):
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


def test_a_rewrite_that_trips_up_costs_only_its_promise(model, monkeypatch):
    @replaces("MaxPool")
    def clumsy(ctx):
        """Reads an attribute that is not there."""
        return ctx.attributes["strides"]

    monkeypatch.setattr(rehearsal, "find_rewrite", lambda n: clumsy if n == "pool-to-slices" else find_rewrite(n))
    (result,) = compatlint.check(
        model(f"(float[1,4,8,8] x) => (y) {{ y = {DILATED}(x) }}"), "opencv@4.10", probe="never"
    )
    assert [(f.fix, f.unfixed.reason) for f in result.errors] == [(None, "not-applicable")]


def test_nodes_of_one_kind_are_rehearsed_once(model, monkeypatch):
    body = " ".join(f"v{k} = {DILATED}(x)" for k in range(200))
    path = model(f"(float[1,4,8,8] x) => (y) {{ {body} y = Sum({', '.join(f'v{k}' for k in range(200))}) }}")
    trials, afresh = [], rehearsal.Trial.afresh
    monkeypatch.setattr(rehearsal.Trial, "afresh", lambda self: trials.append(self) or afresh(self))
    (result,) = compatlint.check(path, "opencv@4.10", probe="never")
    assert ([finding.fix for finding in result.errors], len(trials)) == (["pool-to-slices"] * 200, 1)


def test_a_check_that_offers_fixes_does_not_import_onnx_ir(model):
    script = (
        "import sys, compatlint\n"
        "(result,) = compatlint.check(sys.argv[1], 'opencv@4.6', probe='never')\n"
        "assert any(finding.fix for finding in result.findings) and 'onnx_ir' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, model(END_TO_END)], check=True)
