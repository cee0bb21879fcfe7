"""Reads, compiles and runs a model with OpenVINO, on the CPU and in float32."""

import importlib
import re
import sys
from typing import Any, Dict, List

import numpy as np

# By default the precision depends on the processor, and so would the verdict.
CONFIG = {"INFERENCE_PRECISION_HINT": "f32"}
# Importing these reports usage to Intel. OpenVINO takes them to be optional.
TELEMETRY = ("openvino_telemetry", "openvino.tools.ovc", "openvino.tools.mo")

core: Any = None


def start(module: str) -> Dict[str, str]:
    """Imports OpenVINO without its telemetry, and returns its version and device."""
    global core
    sys.modules.update(dict.fromkeys(TELEMETRY))  # type: ignore[arg-type]
    openvino = importlib.import_module(module)
    core = openvino.Core()
    return {"version": openvino.get_version().partition("-")[0], "device": "CPU, in f32"}


def load(request: Dict[str, Any]) -> Any:
    """Reads the model and compiles it for the CPU."""
    try:
        return core.compile_model(core.read_model(request["model"]), "CPU", CONFIG)
    except RuntimeError as error:
        raise RuntimeError(_clean_message(str(error).replace(request["model"], "the file"))) from None


def run(compiled: Any, feeds: Dict[str, Any], request: Dict[str, Any]) -> List[Any]:
    """Runs the compiled model on one set of inputs, and returns its outputs."""
    # By name, or else by position, since a tensor that is optimised away can take its name with it.
    inputs = {}
    for port, fallback in zip(compiled.inputs, feeds):
        inputs[port] = feeds[next((name for name in feeds if name in port.names), fallback)]
    try:
        results = compiled(inputs)
    except RuntimeError as error:
        raise RuntimeError(_clean_message(str(error))) from None
    return [np.array(results[port]) for port in compiled.outputs]


def _clean_message(text: str) -> str:
    """Removes source locations from an OpenVINO error message, and puts the node's name in quotes."""
    text = re.sub(r"(?:Exception from|Check 'false' failed at) \S+:\d+:?|FrontEnd API failed with \w+:", "", text)
    text = re.sub(r" at \S+/([\w.]+:\d+):?", r" at \1:", text)
    text = re.sub(r"'<Node\((\w+)\): (.*?)>'", r"\1 '\2'", text)
    text = re.sub(r"To facilitate the conversion.*", "", text, flags=re.S)
    return " ".join(text.split())
