import numpy as np
import pytest

from compatlint.model.io.load import load
from compatlint.model.shapes.inference import Shapes
from compatlint.numerics.drift import ClassAxis
from compatlint.precision.half import Layers
from compatlint.precision.outputs import class_axis
from tests.precision.helpers import found


@pytest.mark.parametrize(
    ("output", "body", "expected"),
    [
        ("y", "y = Softmax<axis=1>(x)", ClassAxis(1, holds_probabilities=True)),
        ("y", "s = LogSoftmax(x) y = Identity(s)", ClassAxis(-1)),
        ("y", "p = MatMul(x, w) y = Add(b, p)", ClassAxis(-1)),
        ("y", "p = MatMul(x, w) y = Add(p, x)", None),
        ("y", "y = Relu(x)", None),
        ("start_logits", "start_logits = Relu(x)", ClassAxis(-1)),
    ],
)
def test_class_scores_are_recognised(model, output, body, expected):
    shapes = Shapes(
        load(model(f"(float[2,3,4] x) => ({output}) <float[4,4] w, float[4] b> {{ {body} }}")), {"x": [2, 3, 4]}
    )
    assert class_axis(shapes.model.graph.outputs[0], Layers(shapes)) == expected


@pytest.mark.parametrize("detections", [1, 500])
@pytest.mark.parametrize(("offset", "expected"), [(0, []), (64, [("drift", "error", "drop")])])
def test_small_scores_do_not_hide_beside_large_box_corners(half, detections, offset, expected):
    graph = f"""(float[{detections},4] corners, float[{detections},1] scores) => (y) <float k = {{{offset}}}> {{
        boxes = Relu(corners) a = Add(scores, k) [drop] b = Sub(a, k)
        c = Concat<axis=1>(boxes, b) y = Transpose(c) }}"""
    random = np.random.default_rng(0)
    feeds = {"corners": random.uniform(0, 640, (detections, 4)), "scores": random.uniform(0.01, 0.03, (detections, 1))}
    assert found(half(graph, feeds=feeds)) == expected


def test_an_offset_does_not_hide_a_wrong_ranking(half):
    graph = (
        """(float[1,100] x) => (i) <float k = {2000}, int64[1] n = {5}> { [lift] a = Add(x, k) v, i = TopK(a, n) }"""
    )
    assert found(half(graph, feeds={"x": np.linspace(0, 1, 100)[None]})) == [("drift", "error", "lift")]


def test_the_tensors_in_a_sequence_are_measured(half):
    graph = """(float[4,32] x) => (y, s) <float k = {3000}> {
        y = Neg(x) a = Add(x, k) [drop] b = Sub(a, k) s = SequenceConstruct(y, b) }"""
    assert found(half(graph, feeds={"x": np.linspace(-2, 2, 128).reshape(4, 32)})) == [("drift", "error", "drop")]


def test_an_output_that_cannot_be_compared_is_no_pass(half):
    graph = """<ir_version: 8, opset_import: ["": 16]> g (float[4] x) => (float[4] y, seq(float[4]) t) {
        y = Neg(x) s = SequenceConstruct(x, y) t = SequenceErase(s) }"""
    assert found(half(graph)) == [("not-simulated", "warning", None)]


def test_a_few_flipped_classes_fail_although_every_logit_is_close(half):
    graph = """(float[2000,10] x, float[2000,1] k) => (logits) { [lift] logits = Add(x, k) }"""
    feeds = {"x": np.random.default_rng(0).uniform(-3, 0, (2000, 10)), "k": np.zeros((2000, 1))}
    feeds["x"][:3, :2] = 0.1, 0.4
    assert found(half(graph, feeds=feeds)) == []
    feeds["k"][:3] = 1024
    result = half(graph, feeds=feeds)
    assert found(result) == [("drift", "error", "lift")]
    assert "loses first place" in result.errors[0].message
