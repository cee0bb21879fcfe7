"""Single operators in the forms that exporters write: constant parameters, every rank, fixed and dynamic batches."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
import onnx

from compatlint.pipeline.examples import with_output_types

Case = tuple[str, onnx.ModelProto]
Shape = tuple[Any, ...]
SHAPES: list[Shape] = [(6,), (4, 6), (2, 4, 6), (1, 4, 6), (2, 3, 4, 6), (1, 3, 4, 6), (1, 2, 3, 4, 6)]
SHAPES += [("N", 6), ("N", 4, 6), ("N", 3, 4, 6)]
IMAGE = (1, 4, 7, 8)
END = 2**63 - 1


def weight(*shape: int) -> np.ndarray:
    """Returns seeded, positive float32 weights of a shape."""
    return np.random.default_rng(len(shape)).uniform(0.2, 1, shape).astype(np.float32)


def floats(*values: float) -> np.ndarray:
    """Returns the values as a float32 vector."""
    return np.array(values, np.float32)


def case(op: str, *inputs: Any, opset: int = 13, outputs: int = 1, **attributes: Any) -> Case:
    """Builds a named one-node model. In `inputs`, a tuple is a float input's shape, None is an omitted input, and
    anything else is a constant.
    """
    graph, labels = onnx.GraphProto(name="sweep"), []
    for index, given in enumerate(inputs):
        if isinstance(given, tuple):
            graph.input.append(onnx.helper.make_tensor_value_info(f"in{index}", onnx.TensorProto.FLOAT, given))
            labels.append("x".join(map(str, given)))
        elif given is None:
            labels.append("-")
        else:
            array = np.asarray(given, np.float32 if isinstance(given, float) else None)
            graph.initializer.append(onnx.numpy_helper.from_array(array, f"c{index}"))
            is_weight = isinstance(given, np.ndarray) and (
                array.ndim > 1 or not np.array_equal(array, (array * 2).round() / 2)
            )
            labels.append(f"c{'x'.join(map(str, array.shape))}" if is_weight else str(array.tolist()))
    attributes = {name: value for name, value in attributes.items() if value is not None}
    # No constant is called in0, which is the name that pnnx gives the first input.
    names = ["" if x is None else f"{'in' if isinstance(x, tuple) else 'c'}{k}" for k, x in enumerate(inputs)]
    graph.node.append(onnx.helper.make_node(op, names, [f"out{k}" for k in range(outputs)], **attributes))
    graph.output.extend(onnx.ValueInfoProto(name=f"out{k}") for k in range(outputs))
    model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", opset)], ir_version=8)
    label = ";".join(labels + [f"{name}={value}" for name, value in attributes.items()])
    return f"{op}-{opset}({label})".replace(" ", "").replace(str(END), "END"), with_output_types(model)


def axes_of(shape: Shape) -> list[int]:
    """Lists every axis of a shape, and -1."""
    return sorted({*range(len(shape)), -1})


def elementwise() -> Iterator[Case]:
    """Yields cases for elementwise operators and broadcasting."""
    others = [(2, 3, 4, 6), (1, 3, 4, 6), (1, 3, 1, 1), (2, 3, 1, 1), (3, 1, 1), (2, 1, 4, 6), (4, 6), (6,), (1,)]
    pairs: list[tuple[Shape, Shape]] = [((2, 3, 4, 6), other) for other in others]
    pairs += [((1, 3, 4, 6), other) for other in [(1, 3, 1, 1), (1, 1, 4, 6), (1, 3, 4, 1), (1, 1, 1, 1)]]
    pairs += [((1, 4, 6), other) for other in [(1, 4, 6), (1, 4, 1), (1, 1, 6), (6,), (4, 1)]]
    pairs += [((4, 6), (6,)), ((4, 6), (4, 1)), ((4, 6), (1, 6)), ((6,), (6,)), ((1, 3, 4, 1), (1, 3, 1, 6))]
    for op, (big, small) in product(("Add", "Sub", "Mul", "Div", "Max", "Pow"), pairs):
        yield case(op, big, weight(*small))
        if op not in ("Max", "Pow"):
            yield case(op, weight(*small), big)
        yield case(op, big, small)
        if small != big and op in ("Add", "Mul"):
            yield case(op, small, big)
            yield case(op, small, weight(*big))
    for op, shape in product(
        ("Add", "Sub", "Mul", "Div", "Min", "Pow", "Greater", "Equal"), [(6,), (1, 4, 6), ("N", 3, 4, 6)]
    ):
        yield from (case(op, shape, 2.0), case(op, 2.0, shape), case(op, shape, shape))
    for shape, slope in [
        (IMAGE, (4, 1, 1)),
        (IMAGE, (1, 4, 1, 1)),
        (IMAGE, (1,)),
        (IMAGE, (8,)),
        ((2, 6), (6,)),
        (IMAGE, (4, 7, 8)),
    ]:
        yield case("PRelu", shape, weight(*slope))
    for low, high in [(0.0, 1.0), (0.0, None), (None, 1.0)]:
        yield case("Clip", IMAGE, low, high)
        yield case("Clip", IMAGE, opset=10, min=low, max=high)
    yield case("Clip", IMAGE, 0.0)
    yield from (case("Cast", IMAGE, to=to) for to in (1, 6, 7, 9, 10, 11))
    yield from (case("Gelu", IMAGE, opset=20, approximate=how) for how in ("none", "tanh"))
    for shape in [(4, 6), (1, 1, 6), (6,)]:
        yield case("Where", weight(*shape) > 0.5, (1, 4, 6), 0.0)


def reductions() -> Iterator[Case]:
    """Yields cases for operators that work along axes."""
    for shape, keep in product(SHAPES, (0, 1)):
        pairs = [[2, 3], [1, 2], [-1, -2]] if len(shape) > 3 else []
        for axes in [*([axis] for axis in axes_of(shape)), None, *pairs]:
            yield case("ReduceMean", shape, axes=axes, keepdims=keep)
        for axis in {min(1, len(shape) - 1), -1}:
            yield case("ReduceSum", shape, [axis], keepdims=keep)
            yield case("ReduceMean", shape, [axis], keepdims=keep, opset=18)
            yield from (case(op, shape, axes=[axis], keepdims=keep) for op in ("ReduceMax", "ReduceL2"))
            yield case("ArgMax", shape, axis=axis, keepdims=keep)
    for op in ("ReduceL1", "ReduceMin", "ReduceProd", "ReduceLogSum", "ReduceLogSumExp", "ReduceSumSquare"):
        yield case(op, (2, 4, 6), axes=[1])
    for shape in SHAPES:
        for written in [*axes_of(shape), None]:
            yield case("Softmax", shape, axis=written)
            if len(shape) in (3, 4):
                yield case("Softmax", shape, axis=written, opset=11)
        yield case("LogSoftmax", shape, axis=-1)
        yield from (case("TopK", shape, [k], outputs=2) for k in (2, 6))
        yield from (case("CumSum", shape, axis) for axis in (0, -1))
        yield case("LpNormalization", shape, axis=-1)
        yield case("LayerNormalization", shape, weight(6), weight(6), opset=17)
        yield case("LayerNormalization", shape, weight(6), opset=17)
        if len(shape) > 1:
            yield case("BatchNormalization", shape, *[weight(shape[1])] * 4)
        if len(shape) > 2:
            yield case("InstanceNormalization", shape, *[weight(shape[1])] * 2)
            yield from (case(op, shape) for op in ("GlobalAveragePool", "GlobalMaxPool"))


def layout() -> Iterator[Case]:
    """Yields cases for operators that move data."""
    for shape in SHAPES:
        rank = len(shape)
        for axis in axes_of(shape):
            yield from (case("Gather", shape, indices, axis=axis) for indices in (0, -1, [0], [0, 0], [[0, 0], [0, 0]]))
            yield case("Concat", shape, shape, axis=axis)
            yield case("Flatten", shape, axis=axis)
            yield case("Unsqueeze", shape, [axis])
            if isinstance(shape[axis], int) and shape[axis] > 2:
                bounds = [
                    (1, 3, 1),
                    (1, END, 1),
                    (0, -1, 1),
                    (-2, END, 1),
                    (0, END, 2),
                    (1, END, 2),
                    (-1, -END, -1),
                    (1, 1, 1),
                ]
                yield from (case("Slice", shape, [a], [b], [axis], [step]) for a, b, step in bounds if rank < 5)
                yield case("Split", shape, [1, shape[axis] - 1], axis=axis, outputs=2)
                yield case("Split", shape, split=[1, shape[axis] - 1], axis=axis, outputs=2, opset=11)
            if shape[axis] in (4, 6):
                yield case("Split", shape, [shape[axis] // 2] * 2, axis=axis, outputs=2)
                yield case("Split", shape, axis=axis, outputs=2, num_outputs=2, opset=18)
        yield from (case("Unsqueeze", shape, axes) for axes in ([rank], [0, 1], [1, -1]))
        yield from (case("Unsqueeze", shape, axes=[axis], opset=11) for axis in (0, 1, -1))
        yield from (case("Reshape", shape, to) for to in ([-1], [-1, 6], [0, -1], [-1, 2, 3], [1, -1, 2, 3]))
        yield from (case("Transpose", shape, perm=perm) for perm in (None, [*range(1, rank), 0]))
        yield from (case("Tile", shape, repeats) for repeats in ([2] * rank, [1] * (rank - 1) + [2]))
        for mode, where in product(("constant", "reflect", "edge"), {0, min(1, rank - 1), rank - 1}):
            yield case("Pad", shape, [int(k == where and shape[k] not in (1, "N")) for k in range(rank)] * 2, mode=mode)
    for shape, axes in [
        ((1, 4, 1, 1), [2, 3]),
        ((1, 4, 1, 1), [0]),
        ((2, 1, 6), [1]),
        ((2, 6, 1), [-1]),
        ((1, 6), [0]),
        (("N", 4, 1, 1), [2, 3]),
    ]:
        yield from (case("Squeeze", shape, axes), case("Squeeze", shape, axes=axes, opset=11), case("Squeeze", shape))
    grown = [
        ((1, 1, 6), [2, 1, 6]),
        ((1, 1, 6), [1, 4, 6]),
        ((1, 1, 6), [2, 4, 6]),
        ((4, 1), [4, 6]),
        ((4, 1), [2, 4, 6]),
        ((4, 6), [1, 1]),
    ]
    yield from (
        case("Expand", shape, to) for shape, to in [*grown, ((1, 3, 1, 1), [1, 3, 4, 6]), (("N", 1, 6), [1, 4, 1])]
    )
    yield case("Pad", IMAGE, [0, 0, 1, 2, 0, 0, 2, 1], 1.5)
    yield case("Pad", IMAGE, [0, 0, 1, 2, 0, 0, 2, 1], None)
    yield case("Pad", IMAGE, [0, 0, -1, 0, 0, 0, 0, -1])
    yield case("Pad", IMAGE, [1, 1], None, [3], opset=18)
    yield case("Pad", IMAGE, [0, 0, 1, 1, 0, 0, 1, 1], mode="wrap", opset=19)
    yield from (case("Slice", IMAGE, [1, 1], [3, 4], axes) for axes in ([2, 3], [1, 3], [3, 2], None))
    yield from (case("Concat", (1, 4, 6), weight(1, 4, 6), axis=axis) for axis in (0, 1, 2))
    yield from (case("DepthToSpace", (n, 8, 2, 3), blocksize=2, mode=mode) for n in (1, "N") for mode in ("DCR", "CRD"))
    yield from (case("SpaceToDepth", (n, 2, 4, 6), blocksize=2) for n in (1, "N"))
    yield from (case("Trilu", (2, 4, 4), *k, opset=14) for k in ([], [1]))
    yield case("GatherElements", (3, 4), [[0, 1], [2, 0], [1, 1]], axis=1)
    yield case("GatherElements", (3, 4), [[0, 1], [2, 0]], axis=1)
    yield case("OneHot", (4,), 3, floats(0, 1))
    yield case("STFT", (1, 32, 1), 4, weight(8), opset=17)
    yield case("GroupNormalization", IMAGE, weight(4), weight(4), opset=21, num_groups=2)
    yield case("GatherND", (3, 4, 2), [[0, 1], [2, 0]])
    yield case("ScatterND", (3, 4), [[0], [2]], (2, 4))
    yield case("ScatterElements", (3, 4), [[0], [2], [1]], (3, 1), axis=1)


def windows() -> Iterator[Case]:
    """Yields cases for convolutions and pooling."""
    for spatial in (1, 2, 3):
        shape, ones = (1, 4, *(7, 8, 5)[:spatial]), [1] * spatial
        settings: list[dict[str, Any]] = [
            {},
            {"pads": ones * 2},
            {"pads": [0] * spatial + ones},
            {"dilations": [2] * spatial},
        ]
        settings += [{"auto_pad": mode} for mode in ("SAME_UPPER", "SAME_LOWER", "VALID")]
        for setting, size, stride in product(settings, (2, 3), (1, 2)):
            window = {"kernel_shape": [size] * spatial, "strides": [stride] * spatial, **setting}
            if spatial == 3 and size == stride:
                continue
            yield case("Conv", shape, weight(6, 4, *window["kernel_shape"]), **window)
            yield case("ConvTranspose", shape, weight(4, 6, *window["kernel_shape"]), **window)
            for ceil in range(stride):
                yield case("MaxPool", shape, ceil_mode=ceil, **window)
                for counted in (0, 1) if "pads" in setting else (0,):
                    yield case("AveragePool", shape, ceil_mode=ceil, count_include_pad=counted, opset=19, **window)
        kernel = [3] * spatial
        for group, op in product((2, 4), ("Conv", "ConvTranspose")):
            yield case(
                op, shape, weight(4, 4 // group, *kernel), weight(4), group=group, kernel_shape=kernel, pads=ones * 2
            )
        yield from (case(op, shape, weight(4, 4, *kernel)) for op in ("Conv", "ConvTranspose"))
        yield from (case(op, shape, (4, 4, *kernel), kernel_shape=kernel) for op in ("Conv", "ConvTranspose"))
        yield case(
            "ConvTranspose",
            shape,
            weight(4, 2, *kernel),
            kernel_shape=kernel,
            strides=[2] * spatial,
            output_padding=ones,
        )
        yield case("MaxPool", shape, kernel_shape=kernel, outputs=2)
    yield from (case("LRN", IMAGE, size=size, bias=bias) for size, bias in [(3, 1.0), (3, 2.0)])


def resizing() -> Iterator[Case]:
    """Yields cases for resizing."""
    transforms = ("half_pixel", "pytorch_half_pixel", "asymmetric", "align_corners")
    modes = [("nearest", how) for how in ("floor", "round_prefer_floor", "ceil")] + [("linear", None), ("cubic", None)]
    how: dict[str, Any]
    for (mode, rounding), transform in product(modes, transforms):
        how = {"mode": mode, "nearest_mode": rounding, "coordinate_transformation_mode": transform}
        yield from (case("Resize", IMAGE, None, floats(1, 1, s, s), **how) for s in (2, 4, 1.5, 0.5))
        yield from (case("Resize", IMAGE, None, None, [1, 4, *size], **how) for size in ([14, 16], [10, 11], [3, 5]))
    for mode in ("nearest", "linear"):
        how = {"mode": mode, "coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
        yield case("Resize", (1, 4, 6), None, floats(1, 1, 2), **how)
        yield case("Resize", (1, 2, 3, 4, 6), None, floats(1, 1, 2, 2, 2), **how)
        yield case("Resize", IMAGE, None, floats(1, 2, 2, 1), **how)
        yield case("Resize", ("N", 4, 7, 8), floats(), floats(1, 1, 2, 2), opset=11, **how)
        yield case("Resize", IMAGE, floats(), floats(), [1, 4, 14, 16], opset=11, **how)
        yield case("Resize", IMAGE, None, floats(2, 2), axes=[2, 3], opset=18, **how)
        yield case("Resize", IMAGE, floats(1, 1, 2, 2), mode=mode, opset=10)
        yield case("Upsample", IMAGE, floats(1, 1, 2, 2), mode=mode, opset=9)
    yield case("Resize", IMAGE, None, None, [1, 4, 3, 4], mode="linear", antialias=1, opset=18)


def products() -> Iterator[Case]:
    """Yields cases for matrix products and recurrent layers."""
    lefts: list[Shape] = [(6,), (4, 6), (1, 4, 6), (2, 4, 6), (1, 3, 4, 6), (2, 3, 4, 6)]
    lefts += [("N", 6), ("N", 4, 6), ("N", 3, 4, 6)]
    for left in lefts:
        for right in {(6,), (6, 5), (*left[:-2], 6, 5), (*[1] * len(left[:-2]), 6, 5)}:
            yield case("MatMul", left, right)
            if "N" not in right:
                yield case("MatMul", left, weight(*right))
        if len(left) > 1 and left != ("N", 6):
            yield case("MatMul", weight(5, 4), left)
    biases: list[list[Any]] = [[], [weight(5)], [weight(4, 5)], [(4, 5)]]
    for flip_a, flip_b, bias in product((0, 1), (0, 1), biases):
        b = (5, 6) if flip_b else (6, 5)
        yield from (
            case("Gemm", (6, 4) if flip_a else (4, 6), w, *bias, transA=flip_a, transB=flip_b) for w in (b, weight(*b))
        )
    yield case("Gemm", ("N", 6), weight(5, 6), weight(5), transB=1)
    yield case("Gemm", (4, 6), weight(5, 6), weight(5), transB=1, alpha=0.5, beta=2.0)
    equations: list[tuple[str, Shape, Shape]] = [
        ("ij,jk->ik", (4, 6), (6, 5)), ("bij,bjk->bik", (2, 4, 6), (2, 6, 5)),
        ("bhid,bhjd->bhij", (1, 2, 4, 6), (1, 2, 5, 6)),
        ("i,j->ij", (4,), (6,)), ("...ij,...jk->...ik", (2, 4, 6), (2, 6, 5)),
        ("bij,bjk->bik", ("N", 4, 6), ("N", 6, 5)),
    ]  # fmt: skip
    yield from (case("Einsum", left, right, equation=equation) for equation, left, right in equations)
    yield case("Einsum", (2, 4, 6), weight(6, 5), equation="bij,jk->bik")
    for (op, gates), ways, batch in product(
        [("LSTM", 4), ("GRU", 3), ("RNN", 1)], ("forward", "reverse", "bidirectional"), (1, 2, "N")
    ):
        n = 1 + (ways == "bidirectional")
        given = [
            (5, batch, 4),
            weight(n, 3 * gates, 4) - 0.6,
            weight(n, 3 * gates, 3) - 0.6,
            weight(n, 6 * gates) - 0.6,
        ]
        states = [weight(n, batch, 3), (n, batch, 3)] if isinstance(batch, int) else [(n, batch, 3)]
        extras: list[list[Any]] = [[], *([None, *[state] * (2 if op == "LSTM" else 1)] for state in states)]
        for extra, reset in product(extras, (0, 1) if op == "GRU" else (None,)):
            yield case(op, *given, *extra, hidden_size=3, direction=ways, linear_before_reset=reset)
        given += extras[1] if isinstance(batch, int) else []
        yield case(op, *given, hidden_size=3, direction=ways, outputs=2, linear_before_reset={"GRU": 1}.get(op))


def sweeps() -> Iterator[Case]:
    """Yields the cases of every family."""
    for family in (elementwise, reductions, layout, windows, resizing, products):
        yield from family()
