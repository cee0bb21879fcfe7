"""Compares --fix with pinning and a simplifier: `python -m benchmarks.repair FOLDER [TARGET...]`.

Every method gets the same pinned sizes: 1 for a dynamic first axis, and for other dynamic axes those in
NAME.shapes.json, or else 32. The real runtime judges each output. The simplifiers come with the `benchmark` extra, and
are left out without it.
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import onnx

from compatlint.input_specs import parse_shape
from compatlint.model.io.load import load
from compatlint.options import FixOptions, Options
from compatlint.pipeline.batch import guard_for, run_jobs
from compatlint.pipeline.job import Job
from compatlint.results import Result

TARGETS = ("opencv@4.10", "opencv@4.14", "opencv@5.1", "tensorrt-rtx@1.7")
PEERS = [peer for peer in ("onnxslim", "onnxsim") if Path(sys.executable).with_name(peer).exists()]
OURS = "compatlint --fix"
Shapes = dict[str, list[int]]


def pinned_shapes(model: Path) -> Shapes:
    """Returns the input shapes at which a model is repaired."""
    sidecar = model.with_suffix(".shapes.json")
    listed = json.loads(sidecar.read_text()) if sidecar.exists() else {}
    return {
        value.name: [
            dim if isinstance(dim, int) else listed[value.name][k] if k and value.name in listed else 32 if k else 1
            for k, dim in enumerate(value.declared.shape or ())
        ]
        for value in load(model).graph.inputs
    }


def run(target: str, work: Iterable[tuple[Path, Shapes, Path | None]]) -> list[Result]:
    """Checks each model at its sizes, and repairs it where it comes with a file to write."""
    jobs = [
        Job(
            str(model),
            Options(targets=(target,), probe="always", shapes={name: parse_shape(s) for name, s in shapes.items()}),
            FixOptions(output=output) if output else None,
        )
        for model, shapes, output in work
    ]
    return run_jobs(jobs, guard_for(jobs), parallel=1)


def passing(results: list[Result]) -> list[bool]:
    """Returns for each result whether it is compatible."""
    return [result.verdict == "compatible" for result in results]


def simplified(model: Path, shapes: Shapes, scratch: Path) -> dict[str, Path]:
    """Pins a model, and returns the file that each simplifier makes of it."""
    proto = onnx.load(model)
    for info in proto.graph.input:
        for dim, size in zip(info.type.tensor_type.shape.dim, shapes.get(info.name, ()), strict=False):
            dim.dim_value = size
    outputs = {"pinning": scratch / "pinned.onnx"} | {f"pinning and {peer}": scratch / f"{peer}.onnx" for peer in PEERS}
    onnx.save(proto, outputs["pinning"])
    for peer in PEERS:
        command = [Path(sys.executable).with_name(peer), outputs["pinning"], scratch / f"{peer}.onnx"]
        subprocess.run(command, capture_output=True, check=False)
    return outputs


def main(folder: Path, targets: list[str]) -> None:
    """Prints the comparison for the models in `folder`."""
    pairs: Counter[bool] = Counter()
    flipped: Counter[tuple[str, bool]] = Counter()
    sizes = {model: pinned_shapes(model) for model in sorted(folder.glob("*.onnx"))}
    as_exported = {m: {name: [-1, *s[1:]][: len(s)] for name, s in shapes.items()} for m, shapes in sizes.items()}
    with tempfile.TemporaryDirectory() as scratch:
        folders = {model: Path(tempfile.mkdtemp(dir=scratch)) for model in sizes}
        rivals = [simplified(model, sizes[model], folders[model]) for model in sizes]
        for target in targets:
            before = passing(run(target, ((model, as_exported[model], None) for model in sizes)))
            repairs = run(target, ((model, sizes[model], folders[model] / "fixed.onnx") for model in sizes))
            outputs = {method: [each[method] for each in rivals] for method in rivals[0]}
            outputs[OURS] = [Path((result.fixed and result.fixed.path) or result.model) for result in repairs]
            pairs.update(before)
            for method, files in outputs.items():
                after = passing(run(target, ((file, {}, None) for file in files)))
                for model, passed, passes in zip(sizes, before, after, strict=True):
                    flipped[method, passed] += passes != passed
                    if method == OURS and not passes:
                        print(f"still fails: {model.name} on {target}", file=sys.stderr)
    print(f"| Method | Cured, of {pairs[False]} failing | Broken, of {pairs[True]} passing |\n| --- | --- | --- |")
    for method in dict.fromkeys(method for method, _ in flipped):
        print(f"| {method} | {flipped[method, False]} | {flipped[method, True]} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or list(TARGETS))
