from compatlint.inputs.sizes.windows import window_shapes

TWO_STRIDES = """(float[1,1,H,W] x) => (y) {
    a = MaxPool<kernel_shape=[2,2], strides=[2,2]>(x) b = MaxPool<kernel_shape=[2,2], strides=[2,2]>(a)
    y = MaxPool<kernel_shape=[3,3]>(b) }"""


def sizes_of(plan, name, axis):
    return {s.type(plan.model.graph.values[name]).shape[axis] for s in (*plan.tried, *window_shapes(plan))}


def test_every_window_sees_an_odd_and_an_even_size_and_the_last_its_smallest(plan_of):
    plan = plan_of(TWO_STRIDES)
    assert all({size % 2 for size in sizes_of(plan, name, axis)} == {0, 1} for name in "xab" for axis in (2, 3))
    assert min(sizes_of(plan, "b", 3)) == 3


def test_the_sizes_stay_inside_the_users_ranges(plan_of):
    plan = plan_of(TWO_STRIDES, dims={"H": 32, "W": "40..48"})
    assert sizes_of(plan, "x", 2) == {32}
    assert sizes_of(plan, "x", 3) <= set(range(40, 49))
    assert {size % 2 for size in sizes_of(plan, "b", 3)} == {0, 1}


def test_the_smallest_size_is_exact(plan_of):
    plan = plan_of("(float[1,1,L] x) => (y) { y = MaxPool<kernel_shape=[9]>(x) }")
    assert min(sizes_of(plan, "x", 2)) == 9


def test_a_model_without_windows_gets_no_further_sizes(plan_of):
    assert window_shapes(plan_of("(float[N,3,H,W] x) => (y) { y = Relu(x) }")) == []


def test_a_second_axis_is_varied_unless_it_holds_channels(plan_of):
    assert len(sizes_of(plan_of("(float[N,T,8,64] x) => (y) { y = Relu(x) }"), "x", 1)) > 1
    convolved = "(float[N,T,8,64] x) => (y) <float[2,3,1,1] w> { y = Conv(x, w) }"
    assert sizes_of(plan_of(convolved), "x", 1) == {3}


def test_each_axis_is_narrow_on_its_own_inside_ranges_too(plan_of):
    plan = plan_of("(float[1,1,H,W] x) => (y) { y = MaxPool<kernel_shape=[1,1]>(x) }", dims={"H": "1..64", "W": "1..9"})
    assert {(1, 9), (16, 1)} <= {tuple(shapes.sizes["x"][2:]) for shapes in window_shapes(plan)}
