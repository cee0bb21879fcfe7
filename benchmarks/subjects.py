"""The models that the benchmarks measure."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import onnx
from onnx import NodeProto, TensorProto, helper, numpy_helper

from compatlint.model.io.weights import OWN_FILE, Weights, point_at
from compatlint.model.io.write import write

_WIDTH = 4096  # a square float32 matrix of this width takes 64 MiB


def _model(
    nodes: list[NodeProto], weights: list[TensorProto], before: list[int | str], after: list[int | str]
) -> onnx.ModelProto:
    x = helper.make_tensor_value_info("v0", TensorProto.FLOAT, before)
    y = helper.make_tensor_value_info(nodes[-1].output[0], TensorProto.FLOAT, after)
    graph = helper.make_graph(nodes, "subject", [x], [y], weights)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


def chain(path: Path, length: int, faults: int = 0) -> None:
    """Convolutions and activations, with `faults` nodes among them that OpenCV 4 gets wrong or lacks."""
    random, nodes, weights = np.random.default_rng(0), [], []
    places = {length * (k + 1) // (faults + 1) | 1: k % 3 for k in range(faults)}
    for k in range(length):
        ends = [f"v{k}"], [f"v{k + 1}"]
        if k in places:
            op, attributes = [
                ("Hardmax", {}),
                ("MaxPool", {"kernel_shape": [2, 2], "auto_pad": "SAME_LOWER"}),
                ("LpNormalization", {}),
            ][places[k]]  # type: ignore[assignment]
            nodes.append(helper.make_node(op, *ends, f"fault{k}", **attributes))  # type: ignore[arg-type]
        elif k % 2:
            nodes.append(helper.make_node("LeakyRelu", *ends, f"n{k}", alpha=0.999))
        else:
            rotation = np.linalg.qr(random.standard_normal((4, 4)))[0].astype(np.float32)
            weights.append(numpy_helper.from_array(rotation.reshape(4, 4, 1, 1), f"w{k}"))
            nodes.append(helper.make_node("Conv", [*ends[0], f"w{k}"], ends[1], f"n{k}", kernel_shape=[1, 1]))
    onnx.save(_model(nodes, weights, [1, 4, 8, 8], [1, 4, 8, 8]), path)


def heavy(path: Path, gigabytes: float, *, external: bool) -> None:
    """Matrix products with a dynamic batch. The weights are streamed, so making it takes little memory."""
    block = path.with_suffix(".block")
    (np.random.default_rng(0).standard_normal((_WIDTH, _WIDTH), np.float32) / _WIDTH**0.5).tofile(block)
    count = round(gigabytes * 1e9 / block.stat().st_size + 0.5)
    weights = [TensorProto(name=f"w{k}", data_type=TensorProto.FLOAT, dims=[_WIDTH, _WIDTH]) for k in range(count)]
    for weight in weights:
        point_at(weight, OWN_FILE, 0, block.stat().st_size)
    nodes = [helper.make_node("MatMul", [f"v{k}", f"w{k}"], [f"v{k + 1}"]) for k in range(count)]
    model = _model(nodes, weights, ["N", _WIDTH], ["N", _WIDTH])
    write(model, Weights(block), path, path.with_name(f"{path.name}.data") if external else None)
    block.unlink()


def resnet50(path: Path) -> None:
    """With random weights, and batch normalisation folded in, as PyTorch exports it."""
    random = np.random.default_rng(0)
    nodes: list[NodeProto] = []
    weights: list[TensorProto] = []

    def add(op: str, *inputs: str | np.ndarray, **attributes: object) -> str:
        names = [item if isinstance(item, str) else f"w{len(nodes)}_{k}" for k, item in enumerate(inputs)]
        arrays = ((name, item) for name, item in zip(names, inputs, strict=True) if not isinstance(item, str))
        weights.extend(numpy_helper.from_array(array, name) for name, array in arrays)
        nodes.append(helper.make_node(op, names, [f"v{len(nodes) + 1}"], **attributes))  # type: ignore[arg-type]
        return nodes[-1].output[0]

    def conv(x: str, before: int, after: int, size: int, stride: int = 1) -> str:
        kernel = random.standard_normal((after, before, size, size), np.float32) / (before * size * size) ** 0.5
        window = {"kernel_shape": [size] * 2, "strides": [stride] * 2, "pads": [size // 2] * 4}
        return add("Conv", x, kernel, np.zeros(after, np.float32), **window)

    x = add("MaxPool", add("Relu", conv("v0", 3, 64, 7, 2)), kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    channels = 64
    for width, blocks in ((64, 3), (128, 4), (256, 6), (512, 3)):
        for block in range(blocks):
            stride = 2 if block == 0 and width > 64 else 1
            y = add("Relu", conv(add("Relu", conv(x, channels, width, 1)), width, width, 3, stride))
            shortcut = conv(x, channels, 4 * width, 1, stride) if block == 0 else x
            x, channels = add("Relu", add("Add", conv(y, width, 4 * width, 1), shortcut)), 4 * width
    head = random.standard_normal((1000, channels), np.float32)
    add("Gemm", add("Flatten", add("GlobalAveragePool", x)), head, np.zeros(1000, np.float32), transB=1)
    onnx.save(_model(nodes, weights, [1, 3, 224, 224], [1, 1000]), path)
