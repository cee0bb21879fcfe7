"""Every rewrite keeps what the model computes, as ONNX Runtime sees it."""

import onnx
import pytest

from compatlint.pipeline.examples import build_example, save_example
from compatlint.repair.rewrite import NeedsAssumptionError, find_rewrite, replaces
from compatlint.repair.rewrites import decompose
from compatlint.resources import rewrite_names
from tests.repair.harness import Assuming, all_cases, assert_equivalent, editor_for, variants

CASES = all_cases()


def test_every_rewrite_has_cases():
    assert sorted(CASES) == rewrite_names()


def test_every_rewrite_shows_its_formula_and_its_preconditions():
    decompositions = [each for family in decompose.FAMILIES for each in family.DECOMPOSITIONS]
    for rewrite in (*map(find_rewrite, rewrite_names()), *decompositions):
        assert all(word in rewrite.description for word in ("Before:", "After:", "Preconditions:")), rewrite.summary


def rewritten(rewrite, proto, folder, *, is_assumed=False, **storage):
    """The model before and after."""
    folder.mkdir()
    editor = editor_for(save_example(proto, folder / "before.onnx", **storage))
    nodes = editor.model.graph.nodes
    site = next((node for node in nodes if node.name == "site"), nodes[-1])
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


@pytest.mark.parametrize(
    ("name", "case"),
    [pytest.param(name, case, id=f"{name}-{k}") for name, cases in CASES.items() for k, case in enumerate(cases)],
)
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
