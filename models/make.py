"""Writes the example models: `python models/make.py`."""

from pathlib import Path

import onnx

from compatlint.pipeline.examples import build_example, save_example

GRAPHS = {
    "clean": """(float[1,3,16,16] image) => (scores) <float[8,3,3,3] weights, float[8] bias> {
        [conv] c = Conv<kernel_shape=[3,3], pads=[1,1,1,1]>(image, weights, bias)
        [relu] r = Relu(c)
        [pool] p = GlobalAveragePool(r)
        [flatten] scores = Flatten(p)
    }""",
    # On OpenCV 4 it loads, runs, and is wrong twice over.
    "silently-wrong": """(float[1,3,16,16] image) => (features) <float[8,3,3,3] weights> {
        [stem] c = Conv<kernel_shape=[3,3], pads=[1,1,1,1]>(image, weights)
        [context] m = MaxPool<kernel_shape=[3,3], dilations=[2,2], pads=[2,2,2,2]>(c)
        [squeeze] g = GlobalAveragePool(m)
        [gate] h = HardSigmoid<alpha=0.16666667, beta=0.5>(g)
        [excite] features = Mul(m, h)
    }""",
    # `x.view(x.size(0), -1)`, as PyTorch exports it.
    "dynamic-batch": """(float[N,3,8,8] image) => (float[N,144] features)
        <float[4,3,3,3] weights, int64 zero = {0}, int64[1] front = {0}, int64[1] rest = {-1}> {
        [conv] c = Conv<kernel_shape=[3,3]>(image, weights)
        [shape] s = Shape(c)
        [size] n = Gather(s, zero)
        [batch] b = Unsqueeze(n, front)
        [target] t = Concat<axis=0>(b, rest)
        [view] features = Reshape(c, t)
    }""",
    "unsupported": """(float[2,4,4] x) => (y) {
        [normalise] s = Softmax<axis=-1>(x)
        [determinant] y = Det(s)
    }""",
}


def build(name: str) -> onnx.ModelProto:
    """Builds the example model with this name."""
    return build_example(GRAPHS[name])


if __name__ == "__main__":
    for example in GRAPHS:
        save_example(build(example), Path(__file__).with_name(f"{example}.onnx"))
