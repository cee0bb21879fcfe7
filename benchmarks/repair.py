"""Compares --fix with pinning and a simplifier: `python -m benchmarks.repair FOLDER [TARGET...]`.

Every method gets the same pinned sizes: 1 for an open first axis, and for other open axes those in NAME.shapes.json,
or else 32. The real runtime judges each output. The simplifiers come with the `benchmark` extra, and are
left out without it.
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import onnx

import compatlint
from compatlint.model.load import load

TARGETS = ("opencv@4.10", "opencv@4.14", "opencv@5.1", "tensorrt-rtx@1.7")
PEERS = [peer for peer in ("onnxslim", "onnxsim") if Path(sys.executable).with_name(peer).exists()]
Shapes = dict[str, list[int]]


def pinned_shapes(model: Path) -> Shapes:
    sidecar = model.with_suffix(".shapes.json")
    listed = json.loads(sidecar.read_text()) if sidecar.exists() else {}
    return {
        value.name: [
            dim if isinstance(dim, int) else listed[value.name][k] if k and value.name in listed else 32 if k else 1
            for k, dim in enumerate(value.declared.shape or ())
        ]
        for value in load(model).graph.inputs
    }


def passes(model: Path, target: str, shapes: dict[str, list[int]]) -> bool:
    return model.exists() and compatlint.check(model, target, probe="always", shapes=shapes)[0].verdict == "compatible"


def simplified(model: Path, shapes: Shapes, scratch: Path) -> dict[str, Path]:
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
    pairs: Counter[bool] = Counter()
    flipped: Counter[tuple[str, bool]] = Counter()
    for model in sorted(folder.glob("*.onnx")):
        shapes = pinned_shapes(model)
        as_exported = {name: [-1, *shape[1:]][: len(shape)] for name, shape in shapes.items()}
        with tempfile.TemporaryDirectory() as scratch:
            outputs = simplified(model, shapes, Path(scratch))
            for target in targets:
                before = passes(model, target, as_exported)
                (result,) = compatlint.fix(model, target, shapes=shapes, output=Path(scratch, "fixed.onnx"))
                ours = Path(result.fixed.path) if result.fixed and result.fixed.path else model
                pairs[before] += 1
                for method, output in (outputs | {"compatlint --fix": ours}).items():
                    after = passes(output, target, {})
                    flipped[method, before] += after != before
                    if output is ours and not after:
                        print(f"still fails: {model.name} on {target}", file=sys.stderr)
    print(f"| Method | Cured, of {pairs[False]} failing | Broken, of {pairs[True]} passing |\n| --- | --- | --- |")
    for method in dict.fromkeys(method for method, _ in flipped):
        print(f"| {method} | {flipped[method, False]} | {flipped[method, True]} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or list(TARGETS))
