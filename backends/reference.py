"""The reference that targets are compared with: ONNX Runtime, or onnx's evaluator where that lacks a kernel."""

from __future__ import annotations

import os
from typing import Any

import numpy as np


def start(module: str) -> dict[str, str]:
    """Imports ONNX Runtime, and returns its version and device."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    return {"version": onnxruntime.__version__, "device": "CPU"}


def load(request: dict[str, Any]) -> Any:
    """Creates an unoptimised ONNX Runtime session, or onnx's evaluator if the request asks for it."""
    if request["settings"]["evaluator"]:
        import onnx.reference

        return onnx.reference.ReferenceEvaluator(onnx.load(request["model"]))
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # The reference should compute what the graph says, not what an optimiser makes of it.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.execution_order = onnxruntime.ExecutionOrder.PRIORITY_BASED  # as written, so values are freed early
    options.log_severity_level = 4
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.disable_prepacking", "1")
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(request["model"], options, providers=["CPUExecutionProvider"])


def run(session: Any, feeds: dict[str, Any], request: dict[str, Any]) -> list[Any]:
    """Runs the model on one set of inputs, and returns the requested outputs."""
    feeds = {name: array.astype(object) if array.dtype.kind == "U" else array for name, array in feeds.items()}
    return [_storable(output) for output in session.run(request["outputs"], feeds)]


def _storable(output: Any) -> Any:
    """Converts an output for saving as .npy. Returns None for sequences, maps and unsupported types."""
    if not isinstance(output, (np.ndarray, np.generic)):
        return None
    array = np.asarray(output)
    if array.dtype.kind == "O":
        return array.astype(str)
    return array if array.dtype.kind in "biufU" and array.dtype.isbuiltin != 2 else None
