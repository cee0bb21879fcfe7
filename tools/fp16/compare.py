"""Prints the calibration table of docs/fp16.md: the simulation beside what `record.py` saw in PyTorch.

python -m tools.fp16.compare FOLDER [NAME ...]
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from compatlint.budget import Budget
from compatlint.inputs.sizes.choose import plan_and_validate
from compatlint.inputs.user_inputs import read_user_inputs
from compatlint.model.graph import Node
from compatlint.model.io.load import load
from compatlint.numerics.drift import Drift, Measure, measure_drift
from compatlint.numerics.tolerances import FP16_RELATIVE_L2
from compatlint.options import Options
from compatlint.precision.half import OVERFLOWS_AT, Layers
from compatlint.precision.simulation import Simulator
from compatlint.progress import silent
from compatlint.reference.reference import Reference
from compatlint.runtimes.pool import Pool
from compatlint.scratch import Scratch

_MASK = 1e30  # the library picks a mask's constant to suit the type, so PyTorch never meets this one
_MEASURES: list[Measure] = ["relative_l2", "centered_l2", "worst_slice", "worst_value", "affected", "flipped_margin"]
_COLUMNS = [
    "half", "model", "mode", "task in PyTorch", "its relative_l2", "relative_l2 that changes the answer", *_MEASURES,
    "cosine", "top-1", "share of the nearest limit", "verdict", "first overflow in PyTorch", "simulated",
]  # fmt: skip


def guarded_in_pytorch(layers: Layers) -> set[Node]:
    """Returns the layers that T5's own code computes in FP32: each normalisation, up to the product with its weight."""
    return {node for node in layers.all if "layer_norm/" in node.name and not node.name.endswith("/Mul_1")}


def measures(drifts: list[Drift]) -> list[str]:
    """Returns the cells for the worst of each measure, over all the outputs and samples, and then the verdict."""
    cells = [f"{max(drift[measure] for drift in drifts):.2g}" for measure in _MEASURES]
    cosines = [drift.cosine for drift in drifts if drift.cosine is not None]
    choices = [drift.top1 for drift in drifts if drift.top1]
    excess = max(drift.excess for drift in drifts)
    return [
        *cells,
        f"{min(cosines):.6f}" if cosines else "",
        f"{sum(each.agreeing for each in choices)} of {sum(each.rows for each in choices)}" if choices else "",
        f"{excess:.2g}",
        "fails" if excess > 1 else "passes",
    ]


def rows(file: Path, pool: Pool, scratch: Scratch) -> Iterator[list[str]]:
    """Yields a row of the table for each way in which PyTorch ran the recorded model."""
    options, model = Options(inputs=file.with_suffix(".npz")), load(file.with_suffix(".onnx"))
    given, record = read_user_inputs(model, options), json.loads(file.read_text())
    plan = plan_and_validate(model, options, given.shapes)
    reference, layers = Reference(plan, given, options, pool.reference, scratch, Budget()), Layers(plan.first)
    exact = [reference.array(value, reference.samples[0]) for value in model.graph.outputs]
    results = {value: node for node in layers.once for value in layers.results(node)}
    for mode, seen in record["modes"].items():
        kept = guarded_in_pytorch(layers) if mode == "guarded" else set()
        runs = Simulator(reference, layers, FP16_RELATIVE_L2).run(reference.samples, kept, peaks=results)
        overflows = (n.name for v, n in results.items() if n not in kept and OVERFLOWS_AT <= runs[0].peaks[v] < _MASK)
        halves = zip(exact, np.load(file.with_suffix(f".{mode}.npz")).values(), strict=True)
        error = max(measure_drift(np.asarray(x), half, FP16_RELATIVE_L2)["relative_l2"] for x, half in halves)
        yield [
            "held out" if record["is_held_out"] else "calibration", file.stem, mode,
            "same" if seen["answer"] == seen["expected"] else "differs", f"{error:.2g}",
            f"{error * seen['breaking_factor']:.2g}" if seen["breaking_factor"] else "none tried",
            *measures([drift for run in runs for _, drift in run.drifts]),
            seen["first_overflow"] or "none", next(overflows, "none"),
        ]  # fmt: skip


def main(folder: Path, names: list[str]) -> None:
    """Prints the table for the named records, or for all in the folder."""
    print(" | ".join(_COLUMNS))
    with closing(Pool(silent)) as pool:
        for file in [folder / f"{name}.json" for name in names] or sorted(folder.glob("*.json")):
            with closing(Scratch()) as scratch:
                for row in rows(file, pool, scratch):
                    print(" | ".join(row), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
