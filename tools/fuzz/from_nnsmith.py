"""Writes NNSmith's random graphs, one for each seed: `python from_nnsmith.py FOLDER SEED...`.

It needs the `fuzz` extra, and imports nothing of compatlint's, so it can run in an environment of its own.
"""

from __future__ import annotations

import functools
import logging
import random
import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from nnsmith.abstract.dtype import DType
from nnsmith.graph_gen import model_gen
from nnsmith.materialize import Model
from nnsmith.narrow_spec import auto_opset

_USUAL_TYPES = [DType.float32, DType.int32, DType.int64, DType.bool]
_MAX_ELEMENTS = 4096


def main(folder: Path, seeds: list[int]) -> None:
    """Saves SEED.onnx for each seed from which NNSmith and PyTorch make a valid model, and else SEED.none."""
    logging.disable(logging.WARNING)
    # NNSmith predates the newer exporter, which is now the default.
    torch.onnx.export = functools.partial(torch.onnx.export, dynamo=False)
    kind = Model.init("onnx", backend_target="cpu")
    operators = auto_opset(kind)
    for seed in seeds:
        random.seed(seed)
        np.random.seed(seed)
        torch.manual_seed(seed)
        try:
            graph = model_gen(
                opset=operators,
                method="symbolic-cinit",
                seed=seed,
                max_nodes=3 + seed // 2 % 6,
                max_elem_per_tensor=_MAX_ELEMENTS,
                timeout_ms=3000,
                # Otherwise a rare type would be the first fault in most graphs, and hide the others.
                dtype_choices=None if seed % 2 else _USUAL_TYPES,
            )
            model = kind.from_gir(graph.make_concrete()).get_onnx_from_torch()
            onnx.checker.check_model(model, full_check=True)
        except Exception as error:  # the solver and the exporter both give up on some seeds
            print(f"seed {seed}: {type(error).__name__}", file=sys.stderr)
            (folder / f"{seed}.none").touch()
        else:
            onnx.save(model, folder / f"{seed}.onnx")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(seed) for seed in sys.argv[2:]])
