"""Derives from a case the same graph with less certain sizes. A rewrite may decline those, but not be wrong."""

from copy import deepcopy

import numpy as np
import onnx
from onnx import TensorProto, helper


def _axes(model):
    return [(k, axis) for k, info in enumerate(model.graph.input) for axis, _ in enumerate(_dims(info))]


def _dims(info):
    return info.type.tensor_type.shape.dim


def _without_output_sizes(model):
    graphs = [model.graph]
    for graph in graphs:
        graphs += [a.g for node in graph.node for a in node.attribute if a.HasField("g")]
        for dim in (dim for info in (*graph.output, *graph.value_info) for dim in _dims(info)):
            dim.Clear()
    return model


def with_independent_dims(model, axes):
    """Makes input axes dynamic, each under a name of its own. The name ends in the size that the axis had."""
    model = deepcopy(model)
    for k, axis in axes:
        dim = _dims(model.graph.input[k])[axis]
        dim.dim_param = f"input{k}_axis{axis}_was_{dim.dim_value or 2}"
    return _without_output_sizes(model)


def with_filtered_axis(model, k, axis):
    """Lets a new input choose which elements of an axis go on, so that an inner tensor can be empty."""
    model = deepcopy(model)
    info = model.graph.input[k]
    name, info.name = info.name, f"all_{info.name}"
    size = _dims(info)[axis].dim_value or _dims(info)[axis].dim_param
    model.graph.input.append(helper.make_tensor_value_info("kept", TensorProto.BOOL, [size]))
    model.graph.node.insert(0, helper.make_node("Compress", [info.name, "kept"], [name], axis=axis))
    return _without_output_sizes(model)


def with_default(model, k):
    """Lists a constant as an input, so that the caller can give another value."""
    model = deepcopy(model)
    tensor = model.graph.initializer[k]
    model.graph.input.append(helper.make_tensor_value_info(tensor.name, tensor.data_type, tensor.dims))
    return _without_output_sizes(model)


def loosened(model, rng, limit=2):
    """Yields the graph with independent dims, with a filtered axis and with a default: `limit` of each at most."""

    def some(choices):
        return [choices[k] for k in rng.permutation(len(choices))[:limit]]

    axes = _axes(model)
    ranks = [len(_dims(info)) for info in model.graph.input]
    if len(ranks) > 1:  # broadcasting pairs axes from the back
        for place in range(1, max(ranks) + 1):
            yield with_independent_dims(model, [(k, rank - place) for k, rank in enumerate(ranks) if rank >= place])
    yield from (with_independent_dims(model, [axis]) for axis in some(axes))
    if model.opset_import[0].version >= 9:
        yield from (with_filtered_axis(model, *axis) for axis in some(axes))
    yield from (with_default(model, k) for k in some(range(len(model.graph.initializer))))


def other_value(tensor, rng):
    """Returns what a caller might give in place of a default."""
    array = onnx.numpy_helper.to_array(tensor)
    if array.dtype.kind == "b":
        return np.asarray(~array)
    return np.asarray(array * 2 if array.dtype.kind == "f" else array + rng.choice([-1, 1]), array.dtype)
