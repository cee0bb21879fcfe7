import math

import pytest

from compatlint.inputs.validity import Summary, requirements, values_after
from compatlint.numerics.profile import NumericProfile


@pytest.fixture
def required(plan_of):
    header = "(float[4,4] x) => (y) <float[4,4] w, float two = {2}, float half = {0.5}, float zero = {0}>"
    return lambda body: requirements(NumericProfile(plan_of(f"{header} {{ {body} }}").first))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("a = Relu(x) y = MatMul(a, w)", []),
        ("a = Div(x, two) b = Pow(a, two) y = MatMul(b, w)", []),
        ("a = Div(x, zero) y = MatMul(a, w)", [("a", "finite")]),
        ("a = Pow(x, half) b = Neg(a) y = Relu(b)", [("b", "ordered")]),
        ("y = Cast<to=6>(x)", [("x", "in range")]),
        ("y = Cast<to=9>(x)", []),
        ("a = Log(x) s = Shape(a) o = ConstantOfShape(s) y = MatMul(o, x)", []),
    ],
)
def test_only_values_that_can_leave_a_result_undefined_are_checked(body, expected, required):
    assert [(each.value.name, each.kind) for each in required(body)] == expected


@pytest.mark.parametrize(
    ("summary", "is_broken"),
    [
        (Summary(9, -0.9, 255.9), False),
        (Summary(9, -1, 3), True),
        (Summary(9, 0, 256), True),
        (Summary(math.nan), True),
    ],
)
def test_a_cast_is_defined_wherever_truncation_stays_in_the_type(summary, is_broken, required):
    (requirement,) = required("y = Cast<to=2>(x)")
    assert requirement.is_broken_by(summary) == is_broken


def test_an_infinity_has_an_order_and_a_nan_has_none(required):
    (requirement,) = required("a = Log(x) y = Relu(a)")
    assert [requirement.is_broken_by(Summary(total)) for total in (math.inf, math.nan)] == [False, True]


def test_a_shape_does_not_depend_on_undefined_contents(required):
    (requirement,) = required("c = Cast<to=7>(x) s = Shape(c) y = Reshape(c, s)")
    assert {value.name for value in values_after([requirement.node])} == {"c", "y"}
