"""The self-test that a worker must pass before it is trusted: a folder with model.onnx, x.npy and y.npy."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from compatlint.resources import BACKENDS
from compatlint.runtimes.channel import Event
from compatlint.scratch import Scratch

DEFAULT_FOLDER = BACKENDS / "self-test"
_TOLERANCE = 1e-2  # loose enough for any precision; it only has to detect a broken installation


def request(folder: Path, scratch: Scratch) -> Event:
    """Builds the request that runs the self-test in `folder`."""
    return {
        "model": str(folder / "model.onnx"),
        "feeds": [{"x": str(folder / "x.npy")}],
        "outputs": ["y"],
        "prefix": str(scratch.new_path()),
        "self_test": True,
    }


def check_outputs(folder: Path, outputs: Sequence[Sequence[Sequence[str | None]]]) -> str | None:
    """Says what is wrong with the self-test's outputs, or returns None if they are correct."""
    import numpy as np

    files = [file for runs in outputs for run in runs for file in run if file]
    if not files:
        return "it gave no output"
    expected = np.load(folder / "y.npy").squeeze()
    for actual in (np.load(file).squeeze() for file in files):
        if actual.shape != expected.shape or not np.allclose(actual, expected, _TOLERANCE, _TOLERANCE):
            return "it gave wrong values"
    return None
