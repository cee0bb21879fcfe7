"""Sweeps every operator over edge cases, on real runtimes: `python -m tools.edges --help`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import click
import numpy as np
import onnx

from compatlint.errors import UsageError
from compatlint.model.graph import InvalidModelError
from compatlint.options import Options
from compatlint.pipeline.assessment import predict
from compatlint.pipeline.direct import opened, runner_for
from compatlint.probe.observations import Failed
from compatlint.probe.run import TargetRunner
from compatlint.probe.subgraphs import whole_model
from compatlint.progress import silent
from compatlint.runtimes.pool import Pool
from compatlint.scratch import Scratch
from compatlint.targets import Target, parse_targets
from tools.edges import values
from tools.edges.forms import ROWS, forms

Feeds = dict[str, dict[str, np.ndarray]]


def _feeds(model: onnx.ModelProto, kind: str) -> Feeds:
    """Returns ordinary inputs, and then those of each edge case. Values vary only at the ordinary shape."""
    usual = {}
    for seed, info in enumerate(model.graph.input):
        tensor = info.type.tensor_type
        shape = tuple(3 if dim.dim_param == ROWS else dim.dim_value for dim in tensor.shape.dim)
        usual[info.name] = values.ordinary(shape, onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type), seed)
    if kind == "empty":
        return {"ordinary": usual, kind: {name: array[:0] for name, array in usual.items()}}
    feeds = {kind: usual}
    for name, array in usual.items() if kind == "ordinary" else ():
        for edge, make in (values.FLOAT_EDGES if array.dtype.kind == "f" else values.INTEGER_EDGES).items():
            feeds[f"{edge} in {name}"] = usual | {name: np.asarray(make(array), array.dtype)}
    return feeds


def _failures(runner: TargetRunner, names: list[str]) -> Iterator[tuple[str, Failed]]:
    """Yields each edge case that fails. After a failure the run goes on with the samples that follow it."""
    reference = runner.reference
    labels = dict(zip(reference.planned.samples, names, strict=False))
    left = [sample for sample in reference.samples if sample in labels]
    while left and isinstance(failure := runner.run(whole_model(reference, left)), Failed):
        sample = failure.sample or left[0]
        yield labels[sample], failure
        left = left[left.index(sample) + 1 :] if failure.sample and sample is not reference.samples[0] else []


def _sweep(path: Path, feeds: Feeds, targets: list[Target], pool: Pool) -> Iterator[tuple[Target, str, Failed, str]]:
    """Yields each failure, with the rules that predict a fault of that model."""
    options = Options(arrays=tuple(feeds.values()), timeout=20)
    with suppress(InvalidModelError, UsageError), opened(path, options, pool) as reference:
        for target in () if reference.problem else targets:
            runner = runner_for(reference, target, pool)
            found = (p for p in predict(reference.plan, runner.target, options) if p.finding.effect != "usage")
            rules = ", ".join(dict.fromkeys(prediction.rule.id for prediction in found))
            yield from ((target, edge, failure, rules) for edge, failure in _failures(runner, list(feeds)))


@click.command()
@click.argument("names", metavar="TARGET...", nargs=-1, required=True)
@click.option("--only", metavar="REGEX", default="", help="Sweep the models whose names match, such as '^Tanh'.")
@click.option("--shapes", metavar="REGEX", default="", help="Sweep these kinds of shape, such as 'ordinary|empty'.")
@click.option("-v", "--verbose", is_flag=True, help="Also list the failures of models on which a rule fires.")
def main(names: tuple[str, ...], only: str, shapes: str, verbose: bool) -> None:
    """Feed each operator edge-case values and shapes on each TARGET, and list the failures that no rule predicts."""
    targets = parse_targets(names)
    with closing(Pool(silent)) as pool, closing(Scratch()) as scratch:
        for kind, (name, model) in forms():
            if re.search(only, name) and re.search(shapes, kind):
                onnx.save(model, path := scratch.folder / "model.onnx")
                for target, edge, failure, rules in _sweep(path, _feeds(model, kind), targets, pool):
                    if verbose or not rules:
                        print(
                            target.name, name, edge, failure.effect, failure.message[:150], rules, sep="\t", flush=True
                        )


if __name__ == "__main__":
    main()
