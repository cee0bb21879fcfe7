"""Every rewrite keeps what the model computes, as ONNX Runtime sees it."""

import numpy as np
import onnx
import pytest

from compatlint.pipeline.examples import build_example, save_example
from compatlint.repair.rewrite import NeedsAssumptionError, NotApplicableError, find_rewrite, replaces
from compatlint.repair.rewrites import decompose
from compatlint.resources import rewrite_names
from tests.repair.harness import Assuming, all_cases, assert_equivalent, compare, editor_for, variants
from tests.repair.resized import loosened

CASES = all_cases()


def test_every_rewrite_has_cases():
    assert sorted(CASES) == rewrite_names()


def test_every_rewrite_shows_its_formula_and_its_preconditions():
    decompositions = [each for family in decompose.FAMILIES for each in family.DECOMPOSITIONS]
    for rewrite in (*map(find_rewrite, rewrite_names()), *decompositions):
        assert all(word in rewrite.description for word in ("Before:", "After:", "Preconditions:")), rewrite.summary


def site_in(editor):
    return next((node for node in editor.model.nodes if node.name == "site"), editor.model.graph.nodes[-1])


def rewritten(rewrite, proto, folder, *, is_assumed=False, **storage):
    """The model before and after."""
    folder.mkdir()
    editor = editor_for(save_example(proto, folder / "before.onnx", **storage))
    site = site_in(editor)
    assert rewrite.suits(site, editor.static)
    assert bool(rewrite.check(editor, site)) == is_assumed  # the preconditions alone know of every assumption
    if is_assumed:
        with pytest.raises(NeedsAssumptionError):
            rewrite.apply(editor, site)
        editor.may_assume = True
    rewrite.apply(editor, site)
    editor.save(folder / "after.onnx")
    paths = folder / "before.onnx", folder / "after.onnx"
    assert onnx.load(paths[0], load_external_data=False) != onnx.load(paths[1], load_external_data=False)
    return map(onnx.load, paths)


EACH_CASE = [
    pytest.param(name, case, id=f"{name}-{k}") for name, cases in CASES.items() for k, case in enumerate(cases)
]


@pytest.mark.parametrize(("name", "case"), EACH_CASE)
def test_rewrite_keeps_the_values(name, case, tmp_path):
    rewrite, is_assumed = find_rewrite(name), isinstance(case, Assuming)
    for count, (opset, graph) in enumerate(variants(*case)):
        print(f"opset {opset}: {graph}")
        proto = build_example(graph, opset)
        if name == "declare-outputs":
            proto.graph.output[0].type.tensor_type.ClearField("shape")
        before, after = rewritten(
            rewrite, proto, tmp_path / str(count), is_assumed=is_assumed, external_weights=name == "embed-weights"
        )
        onnx.checker.check_model(after, full_check="com.microsoft" not in graph)
        assert_equivalent(before, after, is_assumed=is_assumed, is_unsafe=rewrite.unsafe)


def test_a_reshape_is_spelled_out_beside_a_dynamic_batch_that_cannot_be_empty(tmp_path):
    proto = build_example("(float[N,T,6] x) => (y) <int64[4] s = {0,0,2,3}> { y = Reshape(x, s) }")
    before, after = rewritten(find_rewrite("spell-out-reshape"), proto, tmp_path / "case")
    assert compare(before, after, [("ordinary", "usual")] * 6) == 6


@pytest.mark.parametrize(("name", "op"), [("log-softmax-by-shift", "LogSoftmax"), ("decompose", "IsInf")])
def test_a_rewrite_finds_the_limits_of_bfloat16(name, op, tmp_path):
    proto = build_example(f"(bfloat16[2,6] x) => (y) {{ y = {op}(x) }}", 20)
    _, after = rewritten(find_rewrite(name), proto, tmp_path / "case")
    onnx.checker.check_model(after, full_check=True)
    assert op not in [node.op_type for node in after.graph.node]


def compare_loosened(rewrite, proto, folder, rng, *, may_assume=False, limit=2):
    """Applies the rewrite to each less certain form of the graph that it takes, and compares at edge-case sizes."""
    for before in loosened(proto, rng, limit):
        editor = editor_for(save_example(before, folder / "before.onnx"), may_be_empty=True)
        editor.may_assume = may_assume
        if not rewrite.suits(site_in(editor), editor.static):
            continue
        try:
            rewrite.apply(editor, site_in(editor))
        except NotApplicableError:
            continue
        print(onnx.printer.to_text(before.graph))
        editor.save(folder / "after.onnx")
        defaults = [name for name, value in editor.model.graph.values.items() if value.is_overridable]
        trials = [("ordinary", "usual")] * 2 + [("ordinary", "edge")] * 12
        compare(before, onnx.load(folder / "after.onnx"), trials, defaults=defaults)


@pytest.mark.parametrize(("name", "case"), [each for each in EACH_CASE if not find_rewrite(each.values[0]).whole_model])
def test_rewrite_declines_or_keeps_the_values_where_sizes_and_constants_can_vary(name, case, tmp_path, request):
    rewrite, rng = find_rewrite(name), np.random.default_rng(list(request.node.name.encode()))
    limit = 2 if request.config.getoption("--all-runtimes") else 1
    for opset, graph in variants(*case, limit=1) if not rewrite.unsafe else ():
        may_assume = isinstance(case, Assuming) and name != "flatten-if"  # its assumption is about sizes
        compare_loosened(rewrite, build_example(graph, opset), tmp_path, rng, may_assume=may_assume, limit=limit)


def masked(ctx):
    mask = ctx.cast(ctx.x, "float32")
    return ctx.op("Add", ctx.op("Mul", ctx.input(1), mask), ctx.op("Mul", ctx.input(2), ctx.op("Sub", 1, mask)))


NEARLY_RIGHT = {
    "y = Where(m, x, v)": masked,
    "y = Add(i, i)": lambda e: e.cast(e.op("Mul", e.cast(e.x, "float32"), e.cast(2, "float32")), "int64"),
    "y = Softsign(x)": lambda e: e.op("Sub", e.op("Add", e.again()[0], 1), 1),
    "y = Softmax(x)": lambda e: e.op("Div", e.op("Exp", e.x), e.with_axes("ReduceSum", e.op("Exp", e.x), [1])),
    "y = Identity(x)": lambda e: e.slice(e.x, 0, 0, 8),
}


@pytest.mark.parametrize("body", NEARLY_RIGHT)
def test_the_harness_catches_a_rewrite_that_is_right_on_ordinary_values(body, tmp_path):
    @replaces("Where Add Softsign Softmax Identity")
    def rewrite(ctx):
        """Is nearly right."""
        return NEARLY_RIGHT[body](ctx)

    proto = build_example(f"(float[N,6] x, float[N,6] v, bool[N,6] m, int64[N,6] i) => (y) {{ {body} }}")
    with pytest.raises(AssertionError, match=r"on \w+ values"):
        assert_equivalent(*rewritten(rewrite, proto, tmp_path / "case"))
