"""Ends a model at tensors of the user's choice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import onnx

from compatlint.errors import UsageError
from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.extract import boundary_of, extract_subgraph, nodes_needed_for
from compatlint.model.io.load import Model, load
from compatlint.model.io.write import write
from compatlint.options import Options, did_you_mean


@dataclass(frozen=True)
class Truncated:
    """A model that ends early. `paths` gives, for each node of its main graph, the path in the user's file."""

    model: Model
    paths: dict[str, str]


def truncate(model: Model, names: Sequence[str], options: Options, file: Path) -> Truncated:
    """Writes `file`, with the weights stored as the original stores them. Inputs that nothing reads any more go."""
    computed = {str(name): value for name, value in model.graph.values.items() if value.producer}
    for name in names:
        if name not in computed:
            raise UsageError(f"--outputs: no node of its main graph computes {name!r}.{did_you_mean(name, computed)}")
    outputs = [computed[name] for name in dict.fromkeys(names)]
    nodes = nodes_needed_for(outputs)
    edge, source = boundary_of(nodes), model.proto.graph
    proto = onnx.ModelProto()
    proto.CopyFrom(model.proto)
    proto.graph.CopyFrom(extract_subgraph(model, nodes, edge).graph)
    proto.graph.name, proto.graph.doc_string = source.name, source.doc_string
    read = {value.name for value in edge if value.is_input}
    inner = {value.name for node in nodes for value in node.writes}.difference(names)
    proto.graph.input.extend(info for info in source.input if info.name in read)
    proto.graph.value_info.extend(info for info in source.value_info if info.name in inner)
    declared = {info.name: info for info in (*source.value_info, *source.output)}
    proto.graph.output.extend(declared.get(value.name) or onnx.ValueInfoProto(name=value.name) for value in outputs)
    _declare_outputs(Model(proto, model.weights), options)
    write(proto, model.weights, file, file.with_name(f"{file.name}.data") if model.external else None)
    short = load(file)
    short.name = model.name
    return Truncated(short, {str(index): node.path for index, node in enumerate(nodes)})


def _declare_outputs(model: Model, options: Options) -> None:
    """Some runtimes refuse an output with no shape."""
    plan = plan_sizes(model, options, {})
    for info, value in zip(model.proto.graph.output, model.graph.outputs, strict=True):
        known, dynamic = plan.first.type(value), plan.dynamic_axes(value) or []
        if known.known and value.declared.shape is None:
            shape = known.shape and tuple(None if k in dynamic else dim for k, dim in enumerate(known.shape))
            info.type.CopyFrom(known._replace(shape=shape).proto())
