"""Loads and runs a model with ONNX Runtime as an application has it: on the CPU, with every optimisation on."""

import importlib
import os
import re
from typing import Any, Dict, List

import numpy as np

ort: Any = None


def start(module: str) -> Dict[str, str]:
    global ort
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    ort = importlib.import_module(module)
    ort.disable_telemetry_events()
    return {"version": ort.__version__, "device": "CPU, optimisations on"}


def load(request: Dict[str, Any]) -> Any:
    options = ort.SessionOptions()
    options.log_severity_level = 4
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return ort.InferenceSession(request["model"], options, providers=["CPUExecutionProvider"])
    except Exception as error:
        raise RuntimeError(_tidy(str(error).replace(request["model"], "the file"))) from None


def run(session: Any, feeds: Dict[str, Any], request: Dict[str, Any]) -> List[Any]:
    feeds = {name: array.astype(object) if array.dtype.kind == "U" else array for name, array in feeds.items()}
    try:
        return [_storable(output) for output in session.run(request["outputs"], feeds)]
    except Exception as error:
        raise RuntimeError(_tidy(str(error))) from None


def _storable(output: Any) -> Any:
    """None for sequences, maps and the types that a .npy file cannot hold."""
    if not isinstance(output, np.ndarray):
        return None
    if output.dtype.kind == "O":
        return output.astype(str)
    return output if output.dtype.kind in "biuf" and output.dtype.isbuiltin != 2 else None


def _tidy(words: str) -> str:
    """ONNX Runtime's words without its status code, C++ signatures and the paths of the machine that built it."""
    words = re.sub(r"\[ONNXRuntimeError\] : \d+ : \w+ : (Load model from the file failed:)?", "", words)
    words = re.sub(r"\S+\.(?:cc|h):\d+ [^(]*\((?:[^()]|\([^()]*\))*\)(?: const)?(?: \[with [^\]]*\])? ", "", words)
    words = re.sub(r"ONNX Runtime only \*guarantees\*.*?backward compatibility\. ", "", words)
    return " ".join(words.split())
