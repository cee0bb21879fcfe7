"""Runs a model, or some of its nodes, in the reference: ONNX Runtime, or onnx's evaluator."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
from onnx import NodeProto

from compatlint.budget import Budget
from compatlint.model.extract import boundary_of, extract_subgraph
from compatlint.model.graph import Node, Value
from compatlint.model.io.write import write
from compatlint.model.shapes.inference import Shapes
from compatlint.model.types import Type
from compatlint.reference.int8_products import with_exact_products
from compatlint.runtimes.worker import Failure, Worker
from compatlint.scratch import Scratch

_log = logging.getLogger(__name__)
_PLAIN_IR = range(4, 11)  # needs no weight declared as an input, and is not too new for ONNX Runtime
Outcome = list[str | None] | Failure
"""The file of each output, which is None for one that is not a plain tensor; or why there are none."""
GraphEdit = Callable[[Iterable[NodeProto]], Iterable[NodeProto]]


def with_plain_ir_version(proto: onnx.ModelProto) -> onnx.ModelProto:
    """Sets an IR version that every supported ONNX Runtime accepts, and returns the model."""
    proto.ir_version = min(max(proto.ir_version, _PLAIN_IR[0]), _PLAIN_IR[-1])
    return proto


@dataclass(frozen=True)
class ReferenceRunner:
    """Runs parts of one model in the reference's worker. It keeps no results."""

    shapes: Shapes
    worker: Worker
    scratch: Scratch
    timeout: float
    budget: Budget

    def run_nodes(
        self,
        nodes: Sequence[Node],
        feeds: Sequence[Mapping[Value, str]],
        outputs: Sequence[str],
        *,
        weights: Iterable[Value] = (),
        edit: GraphEdit = iter,
        use_evaluator: bool = False,
    ) -> list[Outcome]:
        """Runs a copy of the nodes, changed by `edit`, on each feed. `weights` are included even if unread."""
        model = self.shapes.model
        proto = with_plain_ir_version(extract_subgraph(model, nodes, boundary_of(nodes, weights)))
        protos = [node.proto for node in nodes] if use_evaluator else with_exact_products(nodes, self.shapes)
        proto.graph.ClearField("node")
        proto.graph.node.extend(edit(protos))
        for value, file in feeds[0].items():
            dtype = self.shapes.type(value).dtype or Type.of_array(np.load(file, mmap_mode="r")).dtype
            proto.graph.input.append(onnx.helper.make_tensor_value_info(value.name, dtype, None))
        for name in outputs:
            proto.graph.output.add(name=name)
        path = write(proto, model.weights, self.scratch.folder / "reference.onnx")[0]
        named = [{value.name: file for value, file in feed.items()} for feed in feeds]
        return self.run_file(path, named, outputs, use_evaluator=use_evaluator)

    def run_file(
        self,
        path: Path,
        feeds: Sequence[Mapping[str, str]],
        outputs: Sequence[str],
        *,
        timeout: float | None = None,
        use_evaluator: bool = False,
    ) -> list[Outcome]:
        """Runs a model file on each feed. It goes on past a feed that is refused, but not past a crash or a hang."""
        outcomes: list[Outcome] = []
        while left := feeds[len(outcomes) :]:
            request = {
                "model": str(path),
                "feeds": list(left),
                "outputs": list(outputs),
                "prefix": str(self.scratch.new_path()),
                "settings": {"evaluator": use_evaluator},
            }
            reply = self.worker.ask(request, timeout or self.timeout, self.budget)
            _log.debug("%d values of %s for %d samples: %s", len(outputs), path.name, len(left), reply.failure or "ok")
            done = reply.outputs[: reply.failure.index] if reply.failure else reply.outputs
            outcomes += [files for (files,) in done]
            if not reply.failure:
                break
            outcomes += [reply.failure] * (1 if reply.failure.effect == "run" else len(left) - len(done))
        return outcomes
