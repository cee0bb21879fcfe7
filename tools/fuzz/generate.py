"""Writes the graphs of a range of seeds, as SEED.onnx."""

from __future__ import annotations

import subprocess
from pathlib import Path

import onnx

from tools.fuzz import chains

GENERATORS = ("chains", "nnsmith")


def generate(generator: str, seeds: range, folder: Path, python: str) -> list[Path]:
    """Writes the graphs that `folder` lacks, and returns those of all the seeds. `python` has NNSmith installed."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = {seed: folder / f"{seed}.onnx" for seed in seeds}
    # NNSmith makes no graph from some seeds, so only those after its last graph are new.
    last = max((seed for seed, path in paths.items() if path.exists()), default=-1)
    if generator == "chains":
        for seed in (seed for seed in seeds if not paths[seed].exists()):
            onnx.save(chains.generate(seed), paths[seed])
    elif new := [str(seed) for seed in seeds if seed > last]:
        subprocess.run([python, Path(__file__).with_name("from_nnsmith.py"), folder, *new], check=True)
    return [path for path in paths.values() if path.exists()]
