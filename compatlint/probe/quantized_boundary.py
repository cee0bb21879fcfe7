"""Passes quantised values into and out of a subgraph as floats, for a runtime that keeps bytes in a form of its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from onnx import ModelProto, TensorProto, helper, numpy_helper

from compatlint.model.extract import add_weight
from compatlint.model.graph import Value
from compatlint.model.shapes.inference import Shapes
from compatlint.model.types import BYTES
from compatlint.numerics.profile import output_scale


@dataclass(frozen=True, eq=False)
class Quantization:
    """The scale and the zero point of a whole tensor. Converting to floats and back gives the same levels."""

    scale: np.ndarray
    zero_point: np.ndarray

    def dequantize(self, levels: np.ndarray) -> np.ndarray:
        """Returns the floats that the levels stand for."""
        return np.asarray((levels.astype(np.float32) - self.zero_point) * self.scale)

    def levels(self, floats: np.ndarray) -> np.ndarray:
        """Returns the nearest levels, still as floats, so that no wrong value is clipped into the range."""
        with np.errstate(all="ignore"):
            return np.asarray(np.rint(floats / self.scale) + self.zero_point)


def scale_and_zero_point(value: Value, shapes: Shapes) -> Quantization | None:
    """Returns how the value was quantised; None unless that was with one constant scale and zero point."""
    dtype = shapes.type(value).dtype
    while dtype in BYTES and shapes.type(value).dtype == dtype and (node := value.producer) and node.reads:
        position = 1 if node.op == "QuantizeLinear" else output_scale(node)
        if position is None:
            value = node.reads[0]
            continue
        scale, zero_point = (shapes.value(node.input(k)) for k in (position, position + 1))
        if scale is None or zero_point is None or scale.size != 1 or zero_point.size != 1:
            return None
        is_invertible = scale.dtype == np.float32 and 0 < scale.item() < np.inf
        return Quantization(scale.reshape(()), zero_point.reshape(())) if is_invertible else None
    return None


def float_name(value: Value, *, is_input: bool) -> str:
    """Returns the name of the float input or output that stands for a quantised value."""
    return f"{value.name}/{'to_quantize' if is_input else 'dequantized'}"


def convert_boundary(proto: ModelProto, quantized: Mapping[Value, Quantization]) -> None:
    """Makes floats of these inputs and outputs, by quantising each input and dequantising each output."""
    graph, by_name = proto.graph, {value.name: value for value in quantized}
    for infos, is_input in ((graph.input, True), (graph.output, False)):
        for info in [info for info in infos if info.name in by_name]:
            value = by_name[info.name]
            name, parameters = float_name(value, is_input=is_input), quantized[value]
            constants = {f"{name}/scale": parameters.scale, f"{name}/zero_point": parameters.zero_point}
            for label, array in constants.items():
                add_weight(proto, numpy_helper.from_array(array, label))
            if is_input:
                graph.node.insert(0, helper.make_node("QuantizeLinear", [name, *constants], [value.name]))
            else:
                graph.node.append(helper.make_node("DequantizeLinear", [value.name, *constants], [name]))
            info.name, info.type.tensor_type.elem_type = name, TensorProto.FLOAT
