import pytest

from compatlint.errors import UsageError
from compatlint.input_specs import parse_shape, parse_size
from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.io.load import load
from compatlint.options import Options


@pytest.fixture
def planned(model):
    return lambda graph, **options: plan_sizes(load(model(graph)), Options(**options), {})


def shape_of(plan, name):
    return [shapes.type(plan.model.graph.values[name]).shape for shapes in plan.tried]


def test_sizes_are_chosen_that_the_model_can_take(planned):
    plan = planned("(float[N,3,H,W] x) => (y) <float[1,3,224,224] mean> { y = Sub(x, mean) }")
    assert shape_of(plan, "x") == [(1, 3, 224, 224), (2, 3, 224, 224)]


def test_a_batch_that_cannot_grow_is_noted(planned):
    plan = planned("(float[N,6] x) => (y) <int64[2] s = {2,3}> { y = Reshape(x, s) }")
    assert shape_of(plan, "x") == [(1, 6)]
    assert "cannot take" in plan.notes[0]


def test_a_range_is_tried_at_both_ends_and_inside_and_shared_by_name(planned):
    plan = planned("(float[N,4] x, float[N,4] z) => (y) { y = Add(x, z) }", shapes={"x": parse_shape("3..8x-1")})
    assert shape_of(plan, "z") == [(3, 4), (8, 4), (5, 4)]


def test_a_pinned_dim_is_still_dynamic_in_the_file(planned):
    plan = planned("(float[N,4] x) => (y) { y = Transpose(x) }", dims={"N": parse_size(4)})
    assert len(plan.tried) == 1
    assert plan.dynamic_axes(plan.model.graph.values["y"]) == [1]


@pytest.mark.parametrize("shape", ["2x5", "2x4x1"])
def test_a_shape_that_contradicts_the_model_is_refused(shape, planned):
    with pytest.raises(UsageError, match="cannot take the shape"):
        planned("(float[N,4] x) => (y) { y = Relu(x) }", shapes={"x": parse_shape(shape)})


POOLED = "p = MaxPool<kernel_shape=[32,32], strides=[32,32]>(x) u = Resize(p, , k) y = Add(x, u)"
IMAGE = "(float[N,3,H,W] x) => (y) <float[4] k = {1,1,32,32}>"


@pytest.mark.parametrize(
    ("graph", "dims", "expected"),
    [
        (IMAGE + "{ y = Relu(x) }", {}, [(1, 3, 64, 64), (2, 3, 67, 77)]),
        (
            IMAGE + "{ y = Relu(x) }",
            {"H": "32..640", "W": "32..640"},
            [(1, 3, 32, 32), (2, 3, 640, 640), (1, 3, 67, 77)],
        ),
        (IMAGE + "{ y = Relu(x) }", {"H": "10..16", "W": "8"}, [(1, 3, 10, 8), (2, 3, 16, 8), (1, 3, 11, 8)]),
        (IMAGE + "{ t = Transpose<perm=[0,1,3,2]>(x) y = Add(x, t) }", {}, [(1, 3, 64, 64), (2, 3, 67, 67)]),
        (IMAGE + "{" + POOLED + "}", {}, [(1, 3, 64, 64), (2, 3, 96, 128)]),
        ("(float[1,3,S,S] x) => (y) { y = Relu(x) }", {}, [(1, 3, 64, 64), (1, 3, 67, 67)]),
        ("(float[1,3,?,?] x, float[1,1,?,?] m) => (y) { y = Mul(x, m) }", {}, [(1, 3, 64, 64), (1, 3, 67, 77)]),
        ("(float[N,L] x) => (y) <int64[2] s = {1,-1}> { f = Reshape(x, s) y = Add(f, x) }", {}, [(1, 16), (1, 19)]),
    ],
)
def test_an_edge_case_size_is_tried_as_far_as_the_graph_allows(graph, dims, expected, planned):
    plan = planned(graph, dims={name: parse_size(size) for name, size in dims.items()})
    shapes = shape_of(plan, "x")
    assert [shapes[0], shapes[-1]] == [expected[0], expected[-1]]
    assert set(expected) <= set(shapes)
    assert len(shapes) <= 3


def test_the_dynamic_axis_of_a_recurrent_state_is_a_batch_and_no_length(planned):
    plan = planned(
        """(float[?,?] x, float[2,?,4] state) => (y, float[2,?,4] next) <float[4,4] w> {
        next = MatMul(state, w) a = ReduceMean<keepdims=0>(next) y = Add(x, a) }"""
    )
    assert [(x[0], state[1]) for x, state in zip(shape_of(plan, "x"), shape_of(plan, "state"), strict=True)] == [
        (1, 1),
        (2, 2),
    ]
