"""Shows how `--fix` grows with a graph, and whose time that is: `python -m benchmarks.scaling [NODES...]`.

One node in ten has a finding. Times are processor time.
"""

from __future__ import annotations

import importlib
import os
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks import subjects
from compatlint.guard import OutputGuard
from compatlint.options import FixOptions, Options
from compatlint.pipeline.single import check_model
from compatlint.progress import silent
from compatlint.runtimes.pool import Pool
from compatlint.targets import parse_targets

OPTIONS = Options(targets=("opencv@4.10",), probe="always", timeout=3600, budget=3600)


def _ended_children() -> float:
    return os.times().children_user + os.times().children_system


def seconds(model: Path) -> tuple[float, float, float]:
    """Repairs a model, and returns the time that compatlint, ONNX Runtime and OpenCV each took."""
    with closing(Pool(silent)) as pool:
        targets = [pool.resolve(target, OPTIONS) for target in parse_targets(OPTIONS.targets)]
        started, earlier = time.process_time(), _ended_children()
        (result,) = check_model(str(model), OPTIONS, FixOptions(), targets, pool, OutputGuard())
        own = time.process_time() - started
        pool.reference.close()  # a process's time is counted when it ends
        reference = _ended_children() - earlier
    if not result.fixed or result.fixed.verdict != "compatible":
        raise SystemExit(str(result))
    return own, reference, _ended_children() - earlier - reference


def main(lengths: list[int]) -> None:
    """Prints a row for each length."""
    importlib.import_module("compatlint.repair.editor.ir_adapter")  # so that the first row does not pay for onnx-ir
    print("| Nodes | Findings | compatlint | ONNX Runtime | OpenCV |\n| --- | --- | --- | --- | --- |")
    for length in lengths:
        with tempfile.TemporaryDirectory() as folder:
            subjects.chain(model := Path(folder, "chain.onnx"), length, faults=length // 10)
            cells = [f"{each:.1f} s" for each in seconds(model)]
        print(f"| {length:,} | {length // 10:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main([int(word) for word in sys.argv[1:]] or [1000, 5000])
