"""Builds the models that rules give as examples."""

from __future__ import annotations

import math
import re
from pathlib import Path

import numpy as np
import onnx
from onnx import ModelProto

from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.io.load import Model
from compatlint.model.io.weights import Weights
from compatlint.options import Options

_OTHER_DOMAINS = {"ai.onnx.ml": 3, "com.microsoft": 1, "local": 1, "custom": 1}


def build_example(graph: str, opset: int = 13) -> ModelProto:
    """Builds a model from ONNX's text syntax, with three shortcuts.

    The header and the graph's name may be left out, a weight declared without values gets random ones, and an output
    declared without a type gets the inferred one. Text that has a header is taken as it stands.
    """
    if graph.lstrip().startswith("<"):
        return onnx.parser.parse_model(graph)
    imports = {"": opset} | {domain: version for domain, version in _OTHER_DOMAINS.items() if f"{domain}." in graph}
    ir_version = max(
        onnx.helper.find_min_ir_version_for([onnx.helper.make_opsetid("", opset)]), 8 if "local" in imports else 7
    )
    listed = ", ".join(f'"{domain}": {version}' for domain, version in imports.items())
    named = re.sub(r"^\s*\(", "example (", graph)
    model = onnx.parser.parse_model(f"<ir_version: {ir_version}, opset_import: [{listed}]> {named}")
    random = np.random.default_rng(0)
    produced = {name for node in model.graph.node for name in node.output}
    for info in [info for info in model.graph.value_info if info.name not in produced]:
        tensor = info.type.tensor_type
        dtype, shape = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type), [d.dim_value for d in tensor.shape.dim]
        values = (
            random.integers(0, 2 if dtype.kind == "b" else 3, shape)
            if dtype.kind in "biu"
            else random.uniform(0.1, 1, shape)
        )
        model.graph.initializer.append(onnx.numpy_helper.from_array(np.asarray(values, dtype), info.name))
        model.graph.value_info.remove(info)
    for tensor in model.graph.initializer:  # as exporters store them
        tensor.CopyFrom(onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(tensor), tensor.name))
    return with_output_types(model)


def with_output_types(model: ModelProto) -> ModelProto:
    """Declares the inferred type of each output that has none, and returns the model."""
    inferred = onnx.shape_inference.infer_shapes(model, data_prop=True).graph
    types = {info.name: info.type for info in (*inferred.output, *inferred.value_info)}
    for output in model.graph.output:
        if not output.type.WhichOneof("value"):
            output.type.CopyFrom(types[output.name])
        if output.type.HasField("tensor_type") and not output.type.tensor_type.HasField("shape"):
            shapes = plan_sizes(Model(model, Weights(Path())), Options(), {}).first
            known = shapes.type(shapes.model.graph.values[output.name])
            output.type.CopyFrom(known._replace(shape=known.shape and (None,) * len(known.shape)).proto())
    return model


def save_example(
    model: ModelProto, path: Path, *, external_weights: bool | str = False, sparse_weights: bool = False
) -> Path:
    """Saves a model with its weights stored as a rule's examples ask."""
    while sparse_weights and model.graph.initializer:
        values = model.graph.initializer.pop()
        shape, values.dims[:] = list(values.dims), [math.prod(values.dims)]
        indices = onnx.numpy_helper.from_array(np.arange(values.dims[0], dtype=np.int64))
        model.graph.sparse_initializer.append(onnx.helper.make_sparse_tensor(values, indices, shape))
    location = path.name + (external_weights if isinstance(external_weights, str) else ".data")
    onnx.save(model, path, save_as_external_data=bool(external_weights), location=location, size_threshold=64)
    return path
