"""Writes the graphs of a range of seeds, as SEED.onnx. An empty SEED.none marks a seed that gives no graph."""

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
    new = [seed for seed, path in paths.items() if not path.exists() and not path.with_suffix(".none").exists()]
    if generator == "chains":
        for seed in new:
            onnx.save(chains.generate(seed), paths[seed])
    elif new:
        subprocess.run([python, Path(__file__).with_name("from_nnsmith.py"), folder, *map(str, new)], check=True)
    return [path for path in paths.values() if path.exists()]
