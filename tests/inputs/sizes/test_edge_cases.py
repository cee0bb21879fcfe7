import pytest

from compatlint.input_specs import parse_size
from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.inputs.sizes.edge_cases import edge_case_shapes, shape_disagreement
from compatlint.model.io.load import load
from compatlint.options import Options

HEAD = """(float[N,4,H,W] x) => (y) <int64[1] i0 = {0}, int64[1] i2 = {2}, int64[1] i3 = {3}, int64[1] i8 = {8},
    int64[1] odd = {777}, int64[6] six = {0,0,0,0,0,0}, int64[4] grid = {0,-1,3,1}, int64[4] column = {0,4,-1,1},
    float[4] k = {1,1,32,32}> { s = Shape(x) h = Gather(s, i2) """
SAME = "y = Relu(x)"
ROUND_ONLY = "p = MaxPool<kernel_shape=[32,32], strides=[32,32]>(x) u = Resize(p, , k) y = Concat<axis=1>(x, u)"


@pytest.fixture
def pair(model):
    def make(original, candidate, pinned="N,4,H,W", real=None, **dims):
        options = Options(dims={name: parse_size(size) for name, size in dims.items()})
        plan = plan_sizes(load(model(HEAD + original + "}")), options, real or {})
        return plan, load(model(HEAD.replace("N,4,H,W", pinned) + candidate + "}", "candidate.onnx"))

    return make


@pytest.mark.parametrize(
    ("original", "candidate"),
    [
        ("r = Mod(h, i8) p = Concat<axis=0>(six, r, i0) y = Pad(x, p)", SAME),
        ("y = Slice(x, i0, odd, i2)", SAME),
        ("c = Slice(x, i0, i3, i2) y = Reshape(c, column)",
         "c = Slice(x, i0, i3, i2) r = Reshape(c, grid) y = Reshape(r, column)"),
        ("e = Equal(h, odd) y = If(e) <then_branch = a () => (p) { p = Concat<axis=1>(x, x) },"
         " else_branch = b () => (q) { q = Relu(x) }>", SAME),
        (SAME, "y = Transpose<perm=[0,1,3,2]>(x)"),
        (SAME, "y = Slice(x, i0, i2, i0)"),
    ],
)  # fmt: skip
def test_a_candidate_that_is_right_at_some_sizes_only_is_caught(original, candidate, pair):
    assert shape_disagreement(*pair(original, candidate)).startswith("at x:")
    assert shape_disagreement(*pair(original, original)) is None


def test_a_candidate_may_take_more_sizes(pair):
    plan, candidate = pair(ROUND_ONLY, "y = Concat<axis=1>(x, x)")
    assert len(edge_case_shapes(plan, candidate)) >= 4
    assert shape_disagreement(plan, candidate) is None


def test_sizes_stay_inside_a_range_and_at_a_pin(pair):
    plan, candidate = pair(SAME, SAME, pinned="N,4,H,20", H="32..640", W="20")
    sizes = [shapes.sizes["x"] for shapes in edge_case_shapes(plan, candidate)]
    assert len({height for _, _, height, _ in sizes}) >= 8
    assert all(32 <= height <= 640 and width == 20 for _, _, height, width in sizes)


def test_sample_inputs_do_not_bound_the_sizes(pair):
    assert shape_disagreement(*pair("y = Slice(x, i0, odd, i2)", SAME, real={"x": (1, 4, 8, 8)}))
