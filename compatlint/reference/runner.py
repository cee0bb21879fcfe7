"""Computes what a model's values should be, with ONNX Runtime or with onnx's evaluator."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import onnx

from compatlint.budget import Budget
from compatlint.inputs.generate import numpy_dtype
from compatlint.inputs.samples import Sample
from compatlint.model.extract import edge_of, excerpt, sources_of
from compatlint.model.graph import Node, Value
from compatlint.model.io.write import write
from compatlint.model.shapes.inference import Shapes
from compatlint.model.types import Type
from compatlint.reference.int8_products import signed_factors, with_exact_products
from compatlint.runtimes.worker import Failure, Worker
from compatlint.scratch import Scratch

_log = logging.getLogger(__name__)
_PLAIN_IR = range(4, 11)  # needs no weight declared as an input, and is not too new for ONNX Runtime
Failures = dict[Sample, Failure]


class ReferenceRunner:
    """Fills in the files of samples. It runs only the nodes between the values that are known and those asked for.

    Operators in `for_evaluator` are computed by onnx's evaluator and the rest by ONNX Runtime, so that what follows
    a kernel that is missing or wrong is still right.
    """

    def __init__(self, shapes: Shapes, worker: Worker, scratch: Scratch, timeout: float, budget: Budget) -> None:
        self.model, self.worker, self.timeout, self.budget = shapes.model, worker, timeout, budget
        self._shapes, self._scratch = shapes, scratch
        self.for_evaluator: set[str] = set()
        dims = (dim for info in self.model.proto.graph.input for dim in info.type.tensor_type.shape.dim)
        self._needs_a_copy = any(dim.HasField("dim_value") and dim.dim_value <= 0 for dim in dims) or any(
            signed_factors(node, shapes) for node in self.model.graph.nodes
        )

    def compute_outputs(self, samples: Sequence[Sample]) -> Failures:
        """From the user's own file where that works, which saves copying the weights."""
        graph = self.model.graph
        if not self._needs_a_copy and not self.for_evaluator:
            failures = self.run_file(self.model.path.absolute(), graph.inputs, graph.outputs, samples, self.timeout)
            # A copy gets around a newer IR version and weights behind symlinks.
            self._needs_a_copy = any(failure.effect == "load" for failure in failures.values())
            if not self._needs_a_copy:
                return failures
        return self.compute(graph.outputs, samples)

    def compute(self, values: Sequence[Value], samples: Sequence[Sample]) -> Failures:
        def is_at_hand(value: Value) -> bool:
            return not value.is_constant and all(sample.files.get(value) for sample in samples)

        wanted = dict.fromkeys(value for value in values if not is_at_hand(value))
        nodes = sources_of(wanted, is_at_hand)
        parts = [(use, list(part)) for use, part in groupby(nodes, lambda node: node.op in self.for_evaluator)]
        included, failures = set(nodes), Failures()
        for index, (use_evaluator, part) in enumerate(parts or [(False, [])]):
            later = included.difference(part)
            outputs = [v for node in part for v in node.writes if v in wanted or not later.isdisjoint(v.readers)]
            outputs += [value for value in wanted if value.tensor is not None and not index]
            if outputs and (left := [sample for sample in samples if sample not in failures]):
                failures |= self._run_nodes(part, outputs, left, use_evaluator)
        return failures

    def _is_plain(self, value: Value) -> bool:
        """ONNX Runtime hands over the types that NumPy lacks, such as float8, as their raw bytes."""
        known = self._shapes.type(value)
        return not known.known or numpy_dtype(known) is not None

    def _run_nodes(
        self, nodes: list[Node], outputs: list[Value], samples: list[Sample], use_evaluator: bool
    ) -> Failures:
        edge = edge_of(nodes, outputs)
        proto = excerpt(self.model, nodes, edge)
        proto.ir_version = min(max(proto.ir_version, _PLAIN_IR[0]), _PLAIN_IR[-1])
        if not use_evaluator:
            proto.graph.ClearField("node")
            proto.graph.node.extend(with_exact_products(nodes, self._shapes))
        inputs = [value for value in edge if value.tensor is None]
        for value in inputs:
            if not (file := samples[0].files.get(value)):
                return dict.fromkeys(samples, Failure("load", f"{value.name!r} is no plain tensor", "load"))
            dtype = self._shapes.type(value).dtype or Type.of_array(np.load(file, mmap_mode="r")).dtype
            proto.graph.input.append(onnx.helper.make_tensor_value_info(value.name, dtype, None))
        for value in outputs:
            proto.graph.output.add(name=value.name)
        path = write(proto, self.model.weights, self._scratch.folder / "reference.onnx")[0]
        return self.run_file(path, inputs, outputs, samples, self.timeout, use_evaluator=use_evaluator)

    def run_file(
        self,
        path: Path,
        inputs: Sequence[Value],
        outputs: Sequence[Value],
        samples: Sequence[Sample],
        timeout: float,
        *,
        use_evaluator: bool = False,
    ) -> Failures:
        """Goes on past a sample that is refused, but not past a crash or a hang."""
        failures, left = Failures(), list(samples)
        while left:
            request = {
                "model": str(path),
                "feeds": [{value.name: sample.files[value] for value in inputs} for sample in left],
                "outputs": [value.name for value in outputs],
                "prefix": str(self._scratch.new_path()),
                "settings": {"evaluator": use_evaluator},
            }
            reply = self.worker.ask(request, timeout, self.budget)
            _log.debug("%d values of %s for %d samples: %s", len(outputs), path.name, len(left), reply.failure or "ok")
            for sample, (files,) in zip(left, reply.outputs, strict=False):
                sample.files.update(
                    (v, file if self._is_plain(v) else None) for v, file in zip(outputs, files, strict=True)
                )
            if not reply.failure:
                break
            failed = left[reply.failure.index :]
            left = failed[1:] if reply.failure.effect == "run" else []
            failures |= dict.fromkeys(failed[: len(failed) - len(left)], reply.failure)
        return failures
