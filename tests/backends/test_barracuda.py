"""The pass that follows a model through Barracuda's importer, as rules see it."""

import pytest

import compatlint
from compatlint.pipeline.examples import build_example

TO_LAST, TO_FIRST = "Transpose<perm=[0,2,3,1]>", "Transpose<perm=[0,3,1,2]>"
CONSTANTS = "float[4,4,1,1] w, float[4,3] m, int64[2] hw = {2,3}, int64[3] rows = {0,56,4}, int64 one = {1}"


@pytest.fixture
def findings(model, check):
    def of(body, x="1,4,7,8", exporter="pytorch", **settings):
        proto = build_example(f"(float[{x}] x) => (y) <{CONSTANTS}> {{ {body} }}")
        proto.producer_name = exporter
        result = check(model(proto), "barracuda@3.0", probe="never", **settings)
        assert not result.error
        return result.findings

    return of


def errors(found):
    return [(f.rule.removeprefix("barracuda/"), f.node.op) for f in found if f.severity == "error"]


@pytest.mark.parametrize(
    ("body", "x", "expected"),
    [
        ("y = Conv(x, w)", "1,4,7,8", "x is NCHW, y is NCHW"),
        (f"c = Conv(x, w) t = {TO_LAST}(c) y = Relu(t)", "1,4,7,8", "x is NCHW, y is NHWC"),
        (f"t = {TO_FIRST}(x) c = Conv(t, w) y = {TO_LAST}(c)", "N,7,8,4", "x is NHWC, y is NHWC"),
        # With nothing beyond it, or with no convolution, a transpose is an ordinary layer.
        (f"c = Conv(x, w) y = {TO_LAST}(c)", "1,4,7,8", "x is NCHW, y is NCHW"),
        (f"t = {TO_LAST}(x) y = Relu(t)", "1,4,7,8", "x is NCHW, y is NCHW"),
        # So is one whose far side another path joins to a convolution.
        (f"c = Conv(x, w) t = {TO_LAST}(c) r = Relu(t) y = Add(r, c)", "1,4,4,4", "x is NCHW, y is NCHW"),
        (f"c = Conv(x, w) t = {TO_LAST}(c) y = Reshape(t, rows)", "1,4,7,8", "x is NCHW, y is NWC"),
    ],
)
def test_the_report_gives_the_layout_of_each_input_and_output(body, x, expected, findings):
    (note,) = findings(body, x)
    assert note.message.endswith(expected)


@pytest.mark.parametrize(
    ("reader", "is_misled"),
    [("y = MatMul(r, m)", False), ("y = Softmax<axis=1>(r)", True), ("y = Add(r, r)", False)],
)
def test_a_deleted_squeeze_is_blamed_only_if_its_reader_asks_for_the_rank(reader, is_misled, findings):
    found = findings(f"c = Conv(x, w) p = GlobalMaxPool(c) s = Squeeze(p, hw) r = Identity(s) {reader}")
    assert errors(found) == ([("layout-change-deleted", "Squeeze")] if is_misled else [])


def test_a_displaced_tensor_is_followed_through_other_layers_and_blamed_once(findings):
    body = f"""c = Conv(x, w) t = {TO_LAST}(c) s = ReduceMax<axes=[3], keepdims=0>(t) r = Relu(s) a = Add(r, r)
        p = Softmax<axis=2>(a) y = Softmax<axis=1>(p)"""
    assert errors(findings(body)) == [("last-rank-change", "ReduceMax")]


@pytest.mark.parametrize(("x", "is_scrambled"), [("1,4,7,8", True), ("1,4,7", False), ("2,6", False)])
def test_only_tensorflow_exports_have_their_outputs_permuted(x, is_scrambled, findings):
    assert not errors(findings("y = Relu(x)", x))
    assert bool(errors(findings("y = Relu(x)", x, "tf2onnx"))) == is_scrambled


@pytest.mark.parametrize(("index", "expected"), [("one", []), ("zero", [("shape-of-dynamic-batch", "Shape")])])
def test_a_folded_shape_is_wrong_only_where_the_batch_is_read(index, expected, findings):
    body = f"""zero = Constant<value=int64 {{0}}>() axes = Constant<value=int64[1] {{0}}>()
        rest = Constant<value=int64[1] {{-1}}>() s = Shape(x) g = Gather(s, {index}) u = Unsqueeze(g, axes)
        target = Concat<axis=0>(u, rest) y = Reshape(x, target)"""
    assert errors(findings(body, "N,4,6")) == expected


@pytest.mark.parametrize(
    ("operand", "expected"),
    [("g = Gather(s, zero) f = Cast<to=1>(g)", [("shape-of-dynamic-batch", "Shape")]), ("f = ConstantOfShape(s)", [])],
)
def test_broadcasting_hides_a_folded_batch_as_a_length_but_not_as_a_number(operand, expected, findings):
    body = f"zero = Constant<value=int64 {{0}}>() s = Shape(x) {operand} y = Add(x, f)"
    assert errors(findings(body, "N,4,6")) == expected


@pytest.mark.parametrize(
    ("use", "expected"),
    [
        ("g = Gather(s, one) f = Cast<to=1>(g) y = Div(x, f)", ("shape-at-run-time", "Shape")),
        ("y = Cast<to=1>(s)", ("shape-at-run-time", "Shape")),
        ("r = Relu(x) y = Reshape(r, s)", ("shape-input-not-folded", "Reshape")),
    ],
)
def test_each_use_of_a_shape_that_is_not_folded_gets_one_error(use, expected, findings):
    assert errors(findings(f"s = Shape(x) {use}", "1,T,6")) == [expected]


@pytest.mark.parametrize(("x", "expected"), [("1,3", []), ("N,3", [("prelu-slope", "PRelu")])])
def test_slopes_for_each_element_must_cover_the_whole_batch(x, expected, findings):
    assert errors(findings("s = Constant<value=float[1,3] {1,2,3}>() y = PRelu(x, s)", x)) == expected


def test_pad_of_rank_3_is_misread_in_a_channels_last_part_too(findings):
    pads = "p = Constant<value=int64[6] {0,0,1,0,0,1}>()"
    body = f"{pads} c = Conv(x, w) t = {TO_LAST}(c) r = Reshape(t, rows) y = Pad(r, p)"
    assert errors(findings(body)) == [("pad-form", "Pad")]


def test_a_users_rule_can_ask_the_pass(findings, tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "mine.yaml").write_text(
        "{id: barracuda/mine, title: t, why: w, remedy: r, effect: wrong, ops: [Relu, Tanh], when: channels_last}"
    )
    body = f"c = Conv(x, w) a = Tanh(c) t = {TO_LAST}(a) y = Relu(t)"
    assert errors(findings(body, rules=[tmp_path / "rules"])) == [("mine", "Relu")]


def repaired(body, x, exporter="pytorch", **settings):
    proto = build_example(f"(float[{x}] x) => (y) <{CONSTANTS}> {{ {body} }}")
    proto.producer_name = exporter
    return compatlint.fix(proto, "barracuda@3.0", probe="never", **settings)[0].fixed


def test_the_exporters_name_is_removed_only_on_request():
    assert repaired("y = Relu(x)", "1,4,7,8", "tf2onnx").model is None
    fixed = repaired("y = Relu(x)", "1,4,7,8", "tf2onnx", unsafe=True)
    assert (fixed.verdict, fixed.model.producer_name) == ("compatible", "")
    assert [finding.message[-20:] for finding in fixed.remaining] == ["x is NCHW, y is NCHW"]


def test_a_channels_last_part_is_dissolved_only_if_the_input_keeps_its_layout():
    inner = f"a = {TO_FIRST}(x) b = Conv(a, w) c = {TO_LAST}(b) d = GlobalMaxPool(c) e = Add(c, d) f = {TO_FIRST}(e)"
    fixed = repaired(f"{inner} y = Conv(f, w)", "N,7,8,4")
    assert fixed.verdict == "compatible"
    assert [finding.message[-20:] for finding in fixed.remaining] == ["x is NHWC, y is NCHW"]
    fixed = repaired(f"p = GlobalMaxPool(x) s = Add(x, p) t = {TO_FIRST}(s) y = Conv(t, w)", "N,7,8,4")
    assert "the layout in which 'x' is fed" in next(f for f in fixed.remaining if f.severity == "error").unfixed.message
