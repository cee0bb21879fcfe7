"""The model that a worker has to get right before it is believed: a folder with model.onnx, x.npy and y.npy."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from compatlint.resources import BACKENDS
from compatlint.runtimes.channel import Event
from compatlint.scratch import Scratch

USUAL = BACKENDS / "self-test"
_TOLERANCE = 1e-2  # it looks for a broken set-up, and has to suit every precision


def request(folder: Path, scratch: Scratch) -> Event:
    return {
        "model": str(folder / "model.onnx"),
        "feeds": [{"x": str(folder / "x.npy")}],
        "outputs": ["y"],
        "prefix": str(scratch.new_path()),
        "self_test": True,
    }


def mistake(folder: Path, outputs: Sequence[Sequence[Sequence[str | None]]]) -> str | None:
    """What is wrong with the outputs of a reply, if anything."""
    import numpy as np

    files = [file for runs in outputs for run in runs for file in run if file]
    if not files:
        return "it gave no output"
    expected = np.load(folder / "y.npy").squeeze()
    for actual in (np.load(file).squeeze() for file in files):
        if actual.shape != expected.shape or not np.allclose(actual, expected, _TOLERANCE, _TOLERANCE):
            return "it gave wrong values"
    return None
