"""Loads and runs a model with ONNX Runtime as an application would: on the CPU, with every optimisation on."""

import importlib
import os
import re
from typing import Any, Dict, List

import numpy as np

ort: Any = None


def start(module: str) -> Dict[str, str]:
    """Imports ONNX Runtime, and returns its version and device."""
    global ort
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    ort = importlib.import_module(module)
    ort.disable_telemetry_events()
    return {"version": ort.__version__, "device": "CPU, optimisations on"}


def load(request: Dict[str, Any]) -> Any:
    """Creates an inference session."""
    options = ort.SessionOptions()
    options.log_severity_level = 4
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return ort.InferenceSession(request["model"], options, providers=["CPUExecutionProvider"])
    except Exception as error:
        raise RuntimeError(_clean_message(str(error).replace(request["model"], "the file"))) from None


def run(session: Any, feeds: Dict[str, Any], request: Dict[str, Any]) -> List[Any]:
    """Runs the session on one set of inputs, and returns the requested outputs."""
    feeds = {name: array.astype(object) if array.dtype.kind == "U" else array for name, array in feeds.items()}
    try:
        return [_storable(output) for output in session.run(request["outputs"], feeds)]
    except Exception as error:
        raise RuntimeError(_clean_message(str(error))) from None


def _storable(output: Any) -> Any:
    """Converts an output for saving as .npy. Returns None for sequences, maps and unsupported types."""
    if not isinstance(output, np.ndarray):
        return None
    if output.dtype.kind == "O":
        return output.astype(str)
    return output if output.dtype.kind in "biuf" and output.dtype.isbuiltin != 2 else None


def _clean_message(text: str) -> str:
    """Removes the status code, C++ signatures and build paths from an ONNX Runtime error message."""
    text = re.sub(r"\[ONNXRuntimeError\] : \d+ : \w+ : (Load model from the file failed:)?", "", text)
    text = re.sub(r"\S+\.(?:cc|h):\d+ [^(]*\((?:[^()]|\([^()]*\))*\)(?: const)?(?: \[with [^\]]*\])? ", "", text)
    text = re.sub(r"ONNX Runtime only \*guarantees\*.*?backward compatibility\. ", "", text)
    return " ".join(text.split())
