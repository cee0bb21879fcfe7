"""Sets the simulation beside what `record.py` saw in PyTorch, as the table of docs/fp16.md.

python -m tools.fp16.compare FOLDER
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
from compatlint.numerics.drift import output_drift
from compatlint.numerics.tolerances import FP16_SIMULATION
from compatlint.options import Options
from compatlint.precision.half import OVERFLOWS_AT, Layers
from compatlint.precision.simulation import Simulator
from compatlint.progress import silent
from compatlint.reference.reference import Reference
from compatlint.runtimes.pool import Pool
from compatlint.scratch import Scratch

_MASK = 1e30  # the library picks a mask's constant to suit the type, so PyTorch never meets this one


def guarded_in_pytorch(layers: Layers) -> set[Node]:
    """The layers that T5's own code computes in FP32: each normalisation, up to the product with its weight."""
    return {node for node in layers.all if "layer_norm/" in node.name and not node.name.endswith("/Mul_1")}


def rows(record: Path, pool: Pool, scratch: Scratch) -> Iterator[list[str]]:
    """Yields a row of the table for each way in which PyTorch ran the recorded model."""
    options, model = Options(inputs=record.with_suffix(".npz")), load(record.with_suffix(".onnx"))
    given = read_user_inputs(model, options)
    reference = Reference(
        plan_and_validate(model, options, given.shapes), given, options, pool.reference, scratch, Budget()
    )
    sample, layers = reference.samples[0], Layers(reference.plan.first)
    expected = reference.array(model.graph.outputs[0], sample)
    assert expected is not None
    results = {value: node for node in layers.once for value in layers.results(node)}
    for mode, broken in json.loads(record.read_text()).items():
        kept = guarded_in_pytorch(layers) if mode == "guarded" else set()
        (run,) = Simulator(reference, layers, FP16_SIMULATION).run([sample], kept, peaks=results)
        first = (n.name for v, n in results.items() if n not in kept and OVERFLOWS_AT <= run.peaks[v] < _MASK)
        real = output_drift(expected, np.load(record.with_suffix(f".{mode}.npy")), FP16_SIMULATION)
        yield [record.stem, mode, f"{real:.2g}", f"{run.error:.2g}", broken or "none", next(first, "none")]


def main(folder: Path) -> None:
    """Prints the table for the records in the folder."""
    print("model | mode | error in PyTorch | simulated | first overflow in PyTorch | simulated")
    with closing(Pool(silent)) as pool, closing(Scratch()) as scratch:
        for record in sorted(folder.glob("*.json")):
            for row in rows(record, pool, scratch):
                print(" | ".join(row), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
