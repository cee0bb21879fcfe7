import itertools
import random
from collections import Counter
from fractions import Fraction

import numpy as np
import onnx
import onnxruntime
import pytest

from compatlint.input_specs import parse_size
from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.io.load import load
from compatlint.model.shapes.inference import Shapes
from compatlint.options import Options

from .random_graphs import RandomGraph


@pytest.fixture
def planned(model):
    def plan(graph, **dims):
        options = Options(dims={name: parse_size(size) for name, size in dims.items()})
        plan = plan_sizes(load(model(graph)), options, {})
        assert plan.tried
        return plan, plan.model.graph.values

    return plan


IMAGE = """(float[N,4,H,W] x) => (y) <int64[1] i0 = {0}, int64[1] i1 = {1}, int64[1] i2 = {2}, int64[1] i3 = {3},
    int64[1] i7 = {7}, int64[1] i512 = {512}, int64[1] rest = {-1}, int64[6] six = {0,0,0,0,0,0},
    float[4] twice = {1,1,2,2}, float[4] half = {1,1,0.5,0.5}, float[512,1] table>
    { s = Shape(x) n = Gather(s, i0) h = Gather(s, i2) w = Gather(s, i3) """
SWIN = (
    """r = Mod(h, i7) d = Sub(i7, r) missing = Mod(d, i7) pads = Concat<axis=0>(six, missing, i0) p = Pad(x, pads) """
)
ON_SIZE = "small = Less(h, i512) y = If(small) <then_branch = a () => (p) { p = Relu(x) }, else_branch = b () => (q) "
LOOP = "y = Loop(n, , x) <body = b (int64 i, bool go, float[N,4,H,W] a) => (bool on, z) { on = Identity(go) "


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("y = Slice(x, i0, i3, i2)", [0, 2, 3]),
        ("y = Slice(x, i0, i1, i2)", [0, 3]),
        ("y = Slice(table, i0, h, i0)", [0]),
        ("y = MaxPool<kernel_shape=[1,256], strides=[1,256], ceil_mode=1, pads=[0,0,0,255]>(x)", [0, 2, 3]),
        ("t = Concat<axis=0>(i0, rest, h, w) y = Reshape(x, t)", [0, 2, 3]),
        ("a = Mul(h, w) t = Concat<axis=0>(n, a, i2, rest) y = Reshape(x, t)", [0, 1]),
        (SWIN + "g = Add(h, missing) k = Div(g, i7)"
         " t = Concat<axis=0>(n, rest, k, i7, w) y = Reshape(p, t)", [0, 2, 4]),
        ("a = Div(h, i2) b = Sub(h, a) c = Neg(b) e = Mod(c, i7) f = Add(b, e) z = ConstantOfShape(f)"
         " y = Slice(z, i0, i3, i0)", []),
        (ON_SIZE + "{ q = Concat<axis=1>(x, x) }>", [0, 1, 2, 3]),
        (ON_SIZE + "{ q = Neg(x) }>", [0, 2, 3]),
        (LOOP + "z = Concat<axis=1>(a, x) }>", [0, 1, 2, 3]),
        (LOOP + "z = Transpose<perm=[0,2,1,3]>(a) }>", [0, 1, 2, 3]),
        (LOOP + "z = Add(a, x) }>", [0, 2, 3]),
        ("y = NonZero(x)", [1]),
        ("m = ReduceMax<axes=[0,2,3]>(x) e = ReduceMax<axes=[1,2,3]>(x) b = Add(m, e) y = Squeeze(b)", [0]),
    ],
)  # fmt: skip
def test_an_axis_is_fixed_only_where_that_follows_from_the_graph(body, expected, planned):
    plan, values = planned(IMAGE + body + "}")
    assert plan.dynamic_axes(values["y"]) == expected


@pytest.mark.parametrize(
    ("body", "depends"),
    [
        (SWIN + "y = Identity(missing)", True),
        (SWIN + "a = Add(h, missing) y = Mod(a, i7)", False),
        ("y = Div(h, i512)", True),
        ("y = Less(h, i512)", True),
        ("y = Equal(s, rest)", False),
        ("y = Gather(s, i1)", False),
        ("a = Mul(h, w) y = Div(a, a)", False),
        ("c = Gather(s, i1) t = Concat<axis=0>(c, i512) y = ConstantOfShape(t)", False),
        ("t = Concat<axis=0>(h, i512) y = ConstantOfShape(t)", True),
    ],
)
def test_a_value_is_fixed_only_where_that_follows_from_the_graph(body, depends, planned):
    plan, values = planned(IMAGE + body + "}")
    assert plan.depends_on_sizes(values["y"]) == depends


@pytest.mark.parametrize(
    ("body", "ratio"),
    [
        ("y = Resize(x, , twice)", 2),
        ("y = Resize(x, , half)", None),
        ("a = Resize(x, , twice) y = Resize(a, , half)", 1),
        ("a = Resize(x, , half) y = Resize(a, , twice)", None),
        (SWIN + "y = Identity(p)", None),
        (SWIN + "y = Slice(p, i0, h, i2)", 1),
        ("t = Slice(table, i0, h, i0) y = Add(x, t)", 1),
        ("y = Transpose<perm=[0,1,3,2]>(x)", None),
    ],
)
def test_sizes_are_related_only_where_that_follows_from_the_graph(body, ratio, planned):
    plan, values = planned(IMAGE + body + "}")
    assert plan.ratio(values["x"], 2, values["y"], 2) == ratio
    assert plan.same_size(values["x"], 2, values["y"], 2) == (ratio == 1)


def test_a_range_proves_nothing_since_the_file_stays_dynamic_beyond_it(planned):
    plan, values = planned(IMAGE + "y = Slice(x, i0, i7, i2) }", H="32..640")
    assert 2 in plan.dynamic_axes(values["y"])


def test_a_declared_shape_proves_nothing(planned):
    plan, values = planned("(float[4] x) => (int64[1,3] y) { y = NonZero(x) }")
    assert plan.dynamic_axes(values["y"]) == [1]


def test_a_placeholder_does_not_tie_dims_together(planned):
    plan, values = planned('(float[1,3,"?","?"] x) => (y) { y = Relu(x) }')
    assert not plan.same_size(values["y"], 2, values["y"], 3)


def runs(path, plan, chance):
    """The values that ONNX Runtime computes, at those of some random sizes that the model takes."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level, options.intra_op_num_threads = 4, 1
    session = onnxruntime.InferenceSession(path, options)
    for _ in range(12):
        shape = [chance.randint(1, 3), 4, *(chance.randint(1, chance.choice([3, 9, 20])) for _ in range(2))]
        if not Shapes(plan.model, {"x": shape}).error:
            x = np.ones(shape, np.float32)
            try:
                yield dict(
                    zip(
                        [*plan.model.graph.inputs, *plan.model.graph.outputs],
                        [x, *session.run(None, {"x": x})],
                        strict=True,
                    )
                )
            except Exception:  # its errors share no base class
                continue


def test_every_claim_holds_at_random_sizes(tmp_path):
    checked = Counter()
    for seed in range(120):
        chance, path = random.Random(seed), tmp_path / f"{seed}.onnx"
        graph = RandomGraph(chance, steps=3)
        onnx.save(graph.model(), path)
        plan = plan_sizes(load(path), Options(), {})
        if not plan.tried:
            continue
        axes = [(plan.model.graph.values[name], k) for name in graph.tensors for k in range(4)]
        ratios = [
            (a, b, ratio) for a, b in itertools.combinations(axes, 2) if (ratio := plan.ratio(*a, *b)) is not None
        ]
        for arrays in runs(path, plan, chance):
            for value, array in arrays.items():
                for k in set(range(array.ndim)) - set(plan.dynamic_axes(value) or ()):
                    assert array.shape[k] == plan.first.type(value).shape[k], (seed, value.name)
                    checked["axes"] += 1
                if not plan.depends_on_sizes(value) and plan.first.value(value) is not None:
                    assert np.array_equal(array, plan.first.value(value)), (seed, value.name)
                    checked["values"] += 1
            for (a, i), (b, j), ratio in ratios:
                assert Fraction(arrays[b].shape[j]) == ratio * arrays[a].shape[i], (seed, a.name, i, b.name, j)
                checked["ratios"] += 1
    assert min(checked["axes"], checked["values"], checked["ratios"]) > 500
