"""One-node models for the sweep: each operator at an ordinary shape, and at the edge-case shapes that it takes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto

from tools.survey.sweeps import Case, case, floats, weight

Shape = tuple[Any, ...]
Form = Callable[[Shape], Case]
ROWS = "rows"  # a dynamic first axis, which is also fed with no rows

_ANY_RANK: dict[str, Shape] = {"ordinary": (1, 4, 6, 8), "scalar": (), "unit axes": (1, 1, 1, 1), "empty": (ROWS, 8)}
_WITH_AXIS: dict[str, Shape] = {"ordinary": (1, 4, 6, 8), "unit axes": (1, 4, 6, 1), "empty": (ROWS, 8)}
_IMAGES: dict[str, Shape] = {
    "ordinary": (1, 4, 8, 8),
    "odd": (1, 4, 7, 9),
    "narrow": (1, 4, 8, 1),
    "flat": (1, 4, 1, 8),
    "two wide": (1, 4, 2, 2),
    "smallest": (1, 4, 1, 1),
    "empty": (ROWS, 4, 8, 8),
}
_UNARY = (
    "Abs Acos Acosh Asin Asinh Atan Atanh Ceil Celu Cos Cosh Elu Erf Exp Floor Gelu HardSigmoid HardSwish Identity "
    "IsInf IsNaN LeakyRelu Log Mish Neg Reciprocal Relu Round Selu Shrink Sigmoid Sign Sin Sinh Softplus Softsign Sqrt "
    "Tan Tanh ThresholdedRelu"
)
_BINARY = "Add Div Equal Greater GreaterOrEqual Less LessOrEqual Max Mean Min Mul Pow Sub Sum"
_REDUCTIONS = "L1 L2 LogSum LogSumExp Max Mean Min Prod SumSquare"
_INTEGER_BINARY = "Add Div Equal Greater Less Max Min Mod Mul Sub"
_OPSETS = {"Gelu": 20, "Mish": 18}


def _form(op: str, *inputs: Any, opset: int = 17, **attributes: Any) -> Form:
    """In `inputs`, `...` stands for a further input of the same shape as the first."""
    opset = _OPSETS.get(op, opset)
    return lambda shape: case(op, shape, *(shape if x is ... else x for x in inputs), opset=opset, **attributes)


def _any_rank() -> Iterator[Form]:
    yield from map(_form, _UNARY.split())
    yield from (_form(op, operand) for op in _BINARY.split() for operand in (..., 0.5))
    yield from (_form("Pow", exponent) for exponent in (2.0, 3.0, 2.2, -1.0, -0.5))
    yield from (_form("Cast", to=to) for to in (TensorProto.INT32, TensorProto.INT64, TensorProto.BOOL))
    yield from (_form("Gelu", approximate="tanh"), _form("Clip", 0.2, 0.7), _form("Mod", 0.3, fmod=1))
    yield _form("PRelu", floats(0.25))


def _with_axis() -> Iterator[Form]:
    yield from (_form(f"Reduce{kind}", axes=[-1]) for kind in _REDUCTIONS.split())
    yield from (
        _form(op, axis=-1) for op in ("ArgMax", "ArgMin", "Hardmax", "LogSoftmax", "LpNormalization", "Softmax")
    )
    yield from (_form("ReduceSum", [-1]), _form("CumSum", np.array(-1)), _form("ArgMax", axis=-1, select_last_index=1))
    yield from (_form("TopK", [k], outputs=2, largest=largest) for k, largest in ((1, 1), (4, 1), (4, 0)))
    yield from (_form("Concat", ..., axis=axis) for axis in (0, -1))
    yield from (_form("Transpose"), _form("Flatten"), _form("Unsqueeze", [1]), _form("Reshape", [-1]), _form("Trilu"))
    yield from (_form("Slice", [0], [4], [-1]), _form("Gather", [0], axis=-1), _form("Split", axis=-1, outputs=2))
    yield from (_form("MatMul", weight(8, 5)), _form("Einsum", ..., equation="...i,...i->..."))
    yield lambda shape: _form("LayerNormalization", weight(shape[-1]), weight(shape[-1]))(shape)
    yield lambda shape: _form("Gemm", weight(8, 5), weight(5))((shape[0], 8))
    yield lambda shape: _form("Tile", [1] * (len(shape) - 1) + [2])(shape)


def _images() -> Iterator[Form]:
    window: dict[str, Any] = {"kernel_shape": [3, 3], "pads": [1] * 4}
    for strides in ([1, 1], [2, 2]):
        yield _form("Conv", weight(4, 4, 3, 3), strides=strides, **window)
        yield _form("Conv", weight(4, 1, 3, 3), strides=strides, group=4, **window)
        yield _form("ConvTranspose", weight(4, 4, 3, 3), strides=strides, **window)
        yield from (_form(op, strides=strides, **window) for op in ("AveragePool", "LpPool", "MaxPool"))
    yield _form("Conv", weight(4, 1, 5, 5), group=4, kernel_shape=[5, 5], pads=[2] * 4)
    for op, counts in (("MaxPool", None), ("AveragePool", 0), ("AveragePool", 1)):
        yield _form(op, kernel_shape=[2, 2], strides=[2, 2], ceil_mode=1, count_include_pad=counts)
    yield _form("MaxPool", kernel_shape=[2, 2], strides=[2, 2], outputs=2)
    yield from map(_form, ("GlobalAveragePool", "GlobalMaxPool", "MeanVarianceNormalization"))
    yield from (_form("InstanceNormalization", *[weight(4)] * 2), _form("BatchNormalization", *[weight(4)] * 4))
    yield from (_form("GroupNormalization", *[weight(4)] * 2, num_groups=2, opset=21), _form("LRN", size=3))
    for mode in ("nearest", "linear", "cubic"):
        yield from (_form("Resize", None, floats(1, 1, scale, scale), mode=mode) for scale in (0.5, 2))
    yield _form("Resize", None, floats(1, 1, 2, 2), mode="linear", coordinate_transformation_mode="align_corners")
    yield from (_form("Pad", [0, 0, 1, 1] * 2, mode=mode) for mode in ("constant", "edge", "reflect"))
    yield from (_form("DepthToSpace", blocksize=2), _form("SpaceToDepth", blocksize=2))


def _with_integer_inputs(built: Case, *positions: int) -> Case:
    name, model = built
    for info in model.graph.input:
        if int(info.name.removeprefix("in")) in positions:
            info.type.tensor_type.elem_type = TensorProto.INT64
    for info in model.graph.output:
        info.ClearField("type")
    return f"{name}:int64", onnx.shape_inference.infer_shapes(model)


def _integers() -> Iterator[Case]:
    row = (1, 8)
    for op in _INTEGER_BINARY.split():
        yield _with_integer_inputs(case(op, row, row, opset=17), 0, 1)
    for op in ("Div", "Mod"):
        name, model = _with_integer_inputs(case(op, row, floats(1000), opset=17), 0)
        model.graph.initializer[0].CopyFrom(onnx.numpy_helper.from_array(np.array([1000]), "c1"))
        yield name, onnx.shape_inference.infer_shapes(model)
    for built in (case("Abs", row), case("Neg", row), case("Transpose", row), case("ArgMax", row, axis=1)):
        yield _with_integer_inputs(built, 0)
    for built in (case("ReduceMax", row, axes=[1]), case("ReduceSum", row, [1]), case("CumSum", row, np.array(1))):
        yield _with_integer_inputs(built, 0)
    yield _with_integer_inputs(case("Gather", weight(6, 4), row), 1)
    yield _with_integer_inputs(case("Gather", (1, 6, 4), (5,), axis=1), 1)
    yield _with_integer_inputs(case("GatherElements", (4, 6), (4, 3), axis=1), 1)
    yield _with_integer_inputs(case("GatherND", (4, 6), (3, 2)), 1)
    yield _with_integer_inputs(case("ScatterElements", (4, 6), (4, 1), (4, 1), axis=1), 1)
    yield _with_integer_inputs(case("ScatterND", (4, 6), (1, 1), (1, 6)), 1)
    yield _with_integer_inputs(case("OneHot", row, np.array(5), floats(0, 1)), 0)


def forms() -> Iterator[tuple[str, Case]]:
    """Yields each model with the name of its kind of shape. A shape that an operator cannot take is left out."""
    for made, shapes in ((_any_rank(), _ANY_RANK), (_with_axis(), _WITH_AXIS), (_images(), _IMAGES)):
        for form in made:
            for kind, shape in shapes.items():
                with suppress(KeyError):  # the type of an output cannot be inferred
                    yield kind, form(shape)
    yield from (("ordinary", built) for built in _integers())
