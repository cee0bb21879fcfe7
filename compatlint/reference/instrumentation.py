"""Edits a copy of the graph so that the reference replays, perturbs or summarises its inner values."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from compatlint.model.graph import Node, Value
from compatlint.numerics import tolerances
from compatlint.numerics.profile import output_scale

_FREQUENCY = 1e4  # the sine of a value times this is as good as random, and equal values stay equal


def computed_name(value: Value) -> str:
    """Returns the name under which `detached` leaves what a value's producer computes."""
    return f"compatlint/computed/{value.name}"


def detached(protos: Iterable[NodeProto], values: Collection[Value]) -> Iterator[NodeProto]:
    """Renames these values where they are written, so that their readers can be fed other contents."""
    names = {value.name: computed_name(value) for value in values}
    for proto in protos:
        if not names.keys().isdisjoint(proto.output):
            proto = _copy(proto)
            proto.output[:] = [names.get(name, name) for name in proto.output]
        yield proto


def perturbed(protos: Iterable[NodeProto], quantizers: Collection[Node]) -> Iterator[NodeProto]:
    """Changes what these quantisers round by a small fraction, so that a few results fall on the next step."""
    by_output = {node.writes[0].name: node for node in quantizers if node.op != "Resize"}  # it has no float to change
    for proto in protos:
        if node := by_output.get(proto.output[0]):
            position, name = output_scale(node) or 0, f"compatlint/perturbed/{node.path}"
            yield from _jittered(proto.input[position], name)
            proto = _copy(proto)
            proto.input[position] = name
        yield proto


def summary_name(index: int) -> str:
    """Returns the name of the vector that `summarized` makes of its value at `index`."""
    return f"compatlint/summary/{index}"


def summarized(protos: Iterable[NodeProto], values: Sequence[Value], with_range: Collection[Value]) -> list[NodeProto]:
    """Adds nodes that reduce each value to the fields of a `Summary`, so that no large tensor has to be returned."""
    added = [_constant("compatlint/flat", np.array([-1])), _constant("compatlint/zero", np.zeros(1))]
    for index, value in enumerate(values):
        name = summary_name(index)
        reductions = ("ReduceL1", "ReduceMin", "ReduceMax") if value in with_range else ("ReduceL1",)
        added += [
            helper.make_node("Cast", [value.name], [f"{name}/wide"], to=TensorProto.DOUBLE),
            helper.make_node("Reshape", [f"{name}/wide", "compatlint/flat"], [f"{name}/flat"]),
            # An empty tensor has no minimum.
            helper.make_node("Concat", [f"{name}/flat", "compatlint/zero"], [f"{name}/padded"], axis=0),
            *(helper.make_node(op, [f"{name}/padded"], [f"{name}/{op}"]) for op in reductions),
            helper.make_node("Concat", [f"{name}/{op}" for op in reductions], [name], axis=0),
        ]
    return [*protos, *added]


def _jittered(source: str, name: str) -> list[NodeProto]:
    """Computes `x + nudge * x * sin(frequency * x)`."""
    return [
        _constant(f"{name}/frequency", np.array(_FREQUENCY, np.float32)),
        _constant(f"{name}/nudge", np.array(tolerances.REQUANTIZE_NUDGE, np.float32)),
        helper.make_node("Mul", [source, f"{name}/frequency"], [f"{name}/angle"]),
        helper.make_node("Sin", [f"{name}/angle"], [f"{name}/noise"]),
        helper.make_node("Mul", [f"{name}/noise", f"{name}/nudge"], [f"{name}/share"]),
        helper.make_node("Mul", [source, f"{name}/share"], [f"{name}/change"]),
        helper.make_node("Add", [source, f"{name}/change"], [name]),
    ]


def _constant(name: str, array: np.ndarray) -> NodeProto:
    return helper.make_node("Constant", [], [name], value=numpy_helper.from_array(array))


def _copy(proto: NodeProto) -> NodeProto:
    return NodeProto.FromString(proto.SerializeToString())
