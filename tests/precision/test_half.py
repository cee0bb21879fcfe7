import numpy as np
import pytest

from tests.precision.helpers import found


@pytest.mark.parametrize(("variance", "expected"), [(1e10, []), (1, [("overflow", "error", "norm")])])
def test_a_batchnorm_is_folded_into_its_convolution(half, variance, expected):
    graph = f"""(float[1,1,4,4] x) => (y) <float[1,1,1,1] w = {{60000}}, float[1] one = {{1}}, float[1] zero = {{0}},
        float[1] v = {{{variance}}}> {{ h = Conv(x, w) [norm] y = BatchNormalization(h, one, zero, zero, v) }}"""
    assert found(half(graph, feeds={"x": np.full((1, 1, 4, 4), 2, "f")})) == expected


def test_a_strongly_typed_version_keeps_the_models_own_fp32(half):
    graph = """(float16[4,32] x) => (y) <float16 k = {24576}> {
        h = Mul(x, k) f = Cast<to=1>(h) [square] q = Mul(f, f) r = Sqrt(q) y = Cast<to=10>(r) }"""  # k is 512
    assert found(half(graph, "tensorrt@10.3+fp16")) == [("overflow", "error", "square")]
    assert found(half(graph, "tensorrt@11.0+fp16")) == []
