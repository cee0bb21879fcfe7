"""Parses a model and builds an engine, with TensorRT 8 to 11 or with TensorRT-RTX. Nothing is executed."""

from __future__ import annotations

import ctypes
import importlib
import re
from typing import Any

import numpy as np

trt: Any
builder: Any
logger: Any
logged: list[str] = []
plugins: dict[str, Any] = {}


def start(module: str) -> dict[str, str]:
    global trt, builder, logger
    trt = importlib.import_module(module)

    class Logger(trt.ILogger):  # type: ignore[misc]
        """The builder reports its errors nowhere else."""

        def __init__(self) -> None:
            trt.ILogger.__init__(self)

        def log(self, severity: Any, message: str) -> None:
            if severity in (trt.ILogger.INTERNAL_ERROR, trt.ILogger.ERROR):
                logged.append(message)

    logger = Logger()
    try:
        builder = trt.Builder(logger)
    except TypeError:
        raise RuntimeError(f"it needs a GPU and a driver ({' '.join(logged) or 'no builder was made'})") from None
    if hasattr(trt, "init_libnvinfer_plugins"):
        trt.init_libnvinfer_plugins(logger, "")
    return {"version": trt.__version__, "device": "the GPU" if module == "tensorrt" else "ahead of time, with no GPU"}


def prepare(request: dict[str, Any]) -> None:
    for path in request["settings"]["plugins"]:
        if path not in plugins:
            plugins[path] = ctypes.CDLL(path, mode=ctypes.RTLD_GLOBAL)  # plugins register as they load


def network_flags() -> int:
    """Looked up by name, since the numbers change between major versions."""
    is_classic = trt.__name__ == "tensorrt"
    if is_classic and int(trt.__version__.split(".")[0]) >= 10:
        return 0
    flag = getattr(trt.NetworkDefinitionCreationFlag, "EXPLICIT_BATCH" if is_classic else "STRONGLY_TYPED", None)
    return 0 if flag is None else 1 << int(flag)


def load(request: dict[str, Any]) -> Any:
    logged.clear()
    network = builder.create_network(network_flags())
    parser = trt.OnnxParser(network, logger)
    if not parser.parse_from_file(request["model"]):
        errors = [_describe(parser.get_error(index)) for index in range(parser.num_errors)]
        raise RuntimeError(errors[0] if errors else " ".join(logged) or "the parser gave no reason")
    return network, parser  # the parser owns the weights


def _describe(error: Any) -> str:
    """The parser's own text can be as poor as `false`, so the code and the operator go with it."""
    code = str(error.code()).rpartition(".")[2]
    where = (
        f"{error.node_operator()} node '{error.node_name()}'"
        if hasattr(error, "node_name") and error.node() >= 0
        else ""
    )
    words = " ".join(error.desc().split())
    if words in ("", "false"):
        words = "the parser does not implement this operator" if code == "UNSUPPORTED_NODE" else "no reason given"
    return ": ".join(part for part in (code, where, words) if part)


def build(parsed: Any, request: dict[str, Any]) -> None:
    """With one profile that spans the sizes of all the feeds."""
    network, _ = parsed
    config = builder.create_builder_config()
    profile, needs_profile = builder.create_optimization_profile(), False
    for tensor in (network.get_input(index) for index in range(network.num_inputs)):
        arrays = [np.load(files[tensor.name], mmap_mode="r") for files in request["feeds"] if tensor.name in files]
        if arrays and tensor.is_shape_tensor:
            values = [int(value) for value in arrays[0].reshape(-1)]
            profile.set_shape_input(tensor.name, values, values, values)
            needs_profile = True
        if arrays and -1 in tuple(tensor.shape):
            low, high = ([pick(sizes) for sizes in zip(*(array.shape for array in arrays))] for pick in (min, max))
            profile.set_shape(tensor.name, low, high, high)
            needs_profile = True
    if needs_profile:
        config.add_optimization_profile(profile)
    if builder.build_serialized_network(network, config) is None:
        raise RuntimeError(re.sub(r"\s+", " ", " ".join(logged[:2])) or "the builder gave no reason")
