import pytest

from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.io.load import load
from compatlint.options import Options


@pytest.fixture
def planned(model):
    return lambda graph, **options: plan_sizes(load(model(graph)), Options(**options), {})


def shape_of(plan, name):
    return [shapes.type(plan.model.graph.values[name]).shape for shapes in plan.tried]


def test_shape_arithmetic_is_followed(planned):
    plan = planned("""(float[N,8] x) => (float[A,B,C] y) <int64[2] two = {1,2}, int64[1] rest = {-1}> {
        s = Shape(x) h = Div(s, two) t = Concat<axis=0>(h, rest) y = Reshape(x, t) }""")
    assert shape_of(plan, "y") == [(1, 4, 2), (2, 4, 2)]
    assert plan.dynamic_axes(plan.model.graph.values["y"]) == [0]


@pytest.mark.parametrize("op", ["MaxPool", "AveragePool"])
def test_a_last_window_that_starts_in_the_padding_is_dropped(op, planned):
    plan = planned(f"""(float[1,4,7,6] x) => (float[1,64] y) <int64[2] flat = {{1,64}}> {{
        p = {op}<kernel_shape=[2,2], strides=[2,2], pads=[1,1,1,1], ceil_mode=1>(x) y = Reshape(p, flat) }}""")
    assert shape_of(plan, "p") == [(1, 4, 4, 4)]


def test_unbind_drops_its_axis(planned):
    plan = planned("""(float[3,4] x) => (y) <int64 one = {1}> {
        s = SplitToSequence<keepdims=0>(x, one) y = SequenceAt(s, one) }""")
    assert shape_of(plan, "y") == [(4,)]


def test_types_pass_through_functions_and_subgraphs(planned):
    plan = planned("""(float[2,3] x, bool c) => (float[A,B] y) {
        t = local.Flip(x)
        y = If(c) <then_branch = a () => (p) { p = Relu(t) }, else_branch = b () => (q) { q = Neg(t) }>
    } <domain: "local", opset_import: ["": 13]> Flip (a) => (b) { b = Transpose(a) }""")
    assert shape_of(plan, "y") == [(3, 2)]
    assert {node.path for node in plan.model.nodes} == {"0", "0/function/0", "1", "1/then_branch/0", "1/else_branch/0"}


@pytest.mark.parametrize(
    ("call", "shape"),
    [
        ("QLinearConcat<axis=1>(s, z, x, s, z, x, s, z, x, s, z)", (2, 9)),
        ("QLinearAdd(x, s, z, x, s, z, s, z)", (2, 3)),
        ("QLinearAdd(x)", None),
    ],
)
def test_types_pass_through_the_operators_of_onnx_runtimes_quantiser(call, shape, planned):
    plan = planned(f"(uint8[2,3] x) => (y) <float s = {{1}}, uint8 z = {{0}}> {{ y = com.microsoft.{call} }}")
    assert shape_of(plan, "y") == [shape]
