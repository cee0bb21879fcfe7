"""Reads the inputs that the user brings."""

from __future__ import annotations

import zipfile
import zlib
from pathlib import Path

import numpy as np

from compatlint.errors import UsageError
from compatlint.model.load import Model
from compatlint.options import Options, did_you_mean


def read_given(model: Model, options: Options) -> list[dict[str, np.ndarray]]:
    """One mapping from input names to arrays for each sample."""
    if not options.inputs:
        return []
    arrays, names = _read_archive(options.inputs), [str(value.name) for value in model.graph.inputs]
    for name in arrays:
        if name not in model.graph.values:
            raise UsageError(
                f"{options.inputs} holds {name!r}, and the model's inputs are {', '.join(map(repr, names))}."
                + did_you_mean(name, names)
            )
    return [{name: array for name, array in arrays.items() if name in names}]


def _read_archive(path: Path) -> dict[str, np.ndarray]:
    try:
        archive = np.load(path, allow_pickle=False)
        if not isinstance(archive, np.lib.npyio.NpzFile):
            raise ValueError("it holds one array with no name")
        with archive:
            return {name: archive[name] for name in archive.files}
    except OSError as error:
        raise UsageError(f"--inputs {path}: {error.strerror or error}") from None
    except (ValueError, EOFError, zipfile.BadZipFile, zlib.error):
        raise UsageError(
            f"--inputs {path}: not an archive of plain arrays; write it with numpy.savez(path, NAME=array)"
        ) from None
