"""Reads, compiles and runs a model with OpenVINO, on the CPU and in float32."""

import importlib
import re
import sys
from typing import Any, Dict, List

import numpy as np

# Left alone, the precision depends on the processor, and so would the verdict.
CONFIG = {"INFERENCE_PRECISION_HINT": "f32"}
# Importing these reports usage to Intel. OpenVINO takes them to be optional.
TELEMETRY = ("openvino_telemetry", "openvino.tools.ovc", "openvino.tools.mo")

core: Any = None


def start(module: str) -> Dict[str, str]:
    global core
    sys.modules.update(dict.fromkeys(TELEMETRY))  # type: ignore[arg-type]
    openvino = importlib.import_module(module)
    core = openvino.Core()
    return {"version": openvino.get_version().partition("-")[0], "device": "CPU, in f32"}


def load(request: Dict[str, Any]) -> Any:
    try:
        return core.compile_model(core.read_model(request["model"]), "CPU", CONFIG)
    except RuntimeError as error:
        raise RuntimeError(_tidy(str(error).replace(request["model"], "the file"))) from None


def run(compiled: Any, feeds: Dict[str, Any], request: Dict[str, Any]) -> List[Any]:
    # By name, or else by position, since a tensor that is optimised away can take its name with it.
    inputs = {}
    for port, fallback in zip(compiled.inputs, feeds):
        inputs[port] = feeds[next((name for name in feeds if name in port.names), fallback)]
    try:
        results = compiled(inputs)
    except RuntimeError as error:
        raise RuntimeError(_tidy(str(error))) from None
    return [np.array(results[port]) for port in compiled.outputs]


def _tidy(words: str) -> str:
    """OpenVINO's words without the trail of its source files, and with the node's name in quotes."""
    words = re.sub(r"(?:Exception from|Check 'false' failed at) \S+:\d+:?|FrontEnd API failed with \w+:", "", words)
    words = re.sub(r" at \S+/([\w.]+:\d+):?", r" at \1:", words)
    words = re.sub(r"'<Node\((\w+)\): (.*?)>'", r"\1 '\2'", words)
    words = re.sub(r"To facilitate the conversion.*", "", words, flags=re.S)
    return " ".join(words.split())
