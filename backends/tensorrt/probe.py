"""Parses a model, builds an engine and runs it, with TensorRT 8 to 11 or with TensorRT-RTX. Runs on Python 3.6."""

import ctypes
import importlib
import os
import re
import sys
from typing import Any, Dict, List, Set

import numpy as np

Request = Dict[str, Any]
WORKSPACE_BYTES = 1 << 30
NO_MEMORY = re.compile(r"out ?of ?memory|insufficient (device )?memory", re.IGNORECASE)
CORRUPT_CONTEXT = re.compile(r"illegal (memory access|instruction)|misaligned address|unspecified launch failure")
PROFILE_DOES_NOT_FIT = re.compile(r"k(MIN|OPT|MAX) values for profile \d+ violate shape constraints")
NARROWED = {("int64", "INT32"): np.int32, ("float64", "FLOAT"): np.float32}
FLAG_FOR_TYPE = {"HALF": "FP16", "BF16": "BF16", "FP8": "FP8", "INT4": "INT4"}

trt: Any
builder: Any
logger: Any
logged: List[str] = []
plugins: Dict[str, Any] = {}


class SetupError(Exception):
    """A problem with the machine or the installation, such as a missing driver or a full GPU."""


class Engine:
    """A serialised engine, which is loaded onto the GPU only when it is first run."""

    def __init__(self, plan: Any, input_types: Dict[str, str]) -> None:
        self.plan, self.input_types = plan, input_types
        self._runtime: Any = None  # has to outlive the engine
        self._loaded: Any = None

    def loaded(self) -> Any:
        """Returns the deserialised engine, loading it on first use."""
        if self._loaded is None:
            self._runtime = trt.Runtime(logger)
            self._loaded = self._runtime.deserialize_cuda_engine(self.plan)
        if self._loaded is None:
            raise _failure("the engine does not load")
        return self._loaded


def start(module: str) -> Dict[str, str]:
    """Imports TensorRT, creates the builder, and returns the version and device."""
    global trt, builder, logger
    trt = importlib.import_module(module)

    class Logger(trt.ILogger):  # type: ignore[misc]
        """The builder reports its errors nowhere else."""

        def __init__(self) -> None:
            trt.ILogger.__init__(self)

        def log(self, severity: Any, message: str) -> None:
            if severity in (trt.Logger.INTERNAL_ERROR, trt.Logger.ERROR):  # ILogger lacks these in 8.0
                logged.append(message)

    logger = Logger()
    try:
        builder = trt.Builder(logger)
    except TypeError:
        raise RuntimeError(f"it needs a GPU and a driver ({' '.join(logged) or 'no builder was made'})") from None
    if hasattr(trt, "init_libnvinfer_plugins"):
        trt.init_libnvinfer_plugins(logger, "")
    return {"version": trt.__version__, "device": "ahead of time, with no GPU" if _is_rtx() else "the GPU"}


def device(request: Request) -> str:
    """Names the device and precision. It is called only after the self-test has run."""
    return "the GPU, in FP16" if request["variant"] == "fp16" else "the GPU, without TF32"


def _is_rtx() -> bool:
    return bool(trt.__name__ == "tensorrt_rtx")


def _release() -> List[int]:
    return [int(part) for part in trt.__version__.split(".")[:2]]


def _failure(otherwise: str) -> Exception:
    causes = logged[:1] + [line for line in logged[1:2] if "catchCudaError" not in line]  # that ends any failure
    text = " ".join(" ".join(causes).split()) or otherwise
    if NO_MEMORY.search(text):
        return SetupError(f"the GPU is out of memory: {text}")
    if "Cuda Runtime" in text and not _has_driver():  # as for int8 on TensorRT-RTX 1.4
        return SetupError(f"it needs a GPU for this model: {text}")
    return RuntimeError(text)


def prepare(request: Request) -> None:
    """Loads the plugin libraries that the request names."""
    for path in request["settings"]["plugins"]:
        if path not in plugins:
            plugins[path] = _load_plugin(path)


def _load_plugin(path: str) -> Any:
    """Loads a library that either registers its own plugins or exports a function for the registry to call."""
    logged.clear()
    registry = trt.get_plugin_registry()
    before = _count_creators(registry)
    library = ctypes.CDLL(path, mode=ctypes.RTLD_GLOBAL)
    is_waiting = hasattr(library, "getCreators") or hasattr(library, "getPluginCreators")
    if is_waiting and _count_creators(registry) == before:
        if not hasattr(registry, "load_library"):
            raise RuntimeError(f"{path}: a library that exports its plugins needs TensorRT 8.6 or later")
        if not registry.load_library(path):
            raise RuntimeError(f"{path}: {_failure('the plugin registry refuses it')}")
    return library


def _count_creators(registry: Any) -> int:
    return len(registry.all_creators if hasattr(registry, "all_creators") else registry.plugin_creator_list)


def network_flags() -> int:
    """Returns the network creation flags. They are looked up by name, since their values vary by version."""
    if not _is_rtx() and _release() >= [10]:
        return 0
    flag = getattr(trt.NetworkDefinitionCreationFlag, "STRONGLY_TYPED" if _is_rtx() else "EXPLICIT_BATCH", None)
    return 0 if flag is None else 1 << int(flag)


def load(request: Request) -> Any:
    """Parses the model into a network."""
    logged.clear()
    network = builder.create_network(network_flags())
    parser = trt.OnnxParser(network, logger)
    if not parser.parse_from_file(request["model"]):
        errors = [_describe(parser.get_error(index)) for index in range(parser.num_errors)]
        raise RuntimeError(errors[0]) if errors else _failure("the parser gave no reason")
    return network, parser  # the parser owns the weights


def _describe(error: Any) -> str:
    """Formats a parser error with its code and operator, since its own text can be just `false`."""
    code = str(error.code()).rpartition(".")[2]
    where = (
        f"{error.node_operator()} node '{error.node_name()}'"
        if hasattr(error, "node_name") and error.node() >= 0
        else ""
    )
    text = " ".join(error.desc().split())
    if text in ("", "false"):
        text = "the parser does not implement this operator" if code == "UNSUPPORTED_NODE" else "no reason given"
    return ": ".join(part for part in (code, where, text) if part)


def build(parsed: Any, request: Request) -> Engine:
    """Builds one engine for all the request's input shapes."""
    network, _ = parsed
    inputs = [network.get_input(index) for index in range(network.num_inputs)]
    config = configure(request)
    if not _is_rtx() and _release() < [11]:  # the others take the types from the network
        for name in precision_flags(network) & set(dir(trt.BuilderFlag)):
            config.set_flag(getattr(trt.BuilderFlag, name))
    _add_profile(config, inputs, request["feeds"])
    plan = builder.build_serialized_network(network, config)
    sizes = [tensor.name for tensor in inputs if tensor.is_shape_tensor]
    if plan is None and sizes and PROFILE_DOES_NOT_FIT.search(" ".join(logged)):
        raise SetupError(
            f"the model cannot take the sizes that were tried in {', '.join(sizes)}; give some with --inputs"
        )
    if plan is None:
        raise _failure("the builder gave no reason")
    return Engine(plan, {tensor.name: tensor.dtype.name for tensor in inputs})


def configure(request: Request) -> Any:
    """Creates the builder config: workspace, optimisation level and precision."""
    config = builder.create_builder_config()
    if not hasattr(config, "set_memory_pool_limit"):  # before 8.4, where the default is no workspace at all
        config.max_workspace_size = WORKSPACE_BYTES
    if not request["whole"] and hasattr(config, "builder_optimization_level"):
        config.builder_optimization_level = 0
    if request["variant"] == "fp16":
        if not hasattr(trt.BuilderFlag, "FP16"):
            raise SetupError("it is strongly typed, so only a model that was converted to float16 runs in FP16")
        config.set_flag(trt.BuilderFlag.FP16)
    if request["execute"] and hasattr(trt.BuilderFlag, "TF32"):  # its rounding would look like a fault
        config.clear_flag(trt.BuilderFlag.TF32)
    return config


def precision_flags(network: Any) -> Set[str]:
    """Names the builder flags without which the builder refuses the network's own types.

    INT8 is set only for quantisation layers, since without them it asks for calibration.
    """
    layers = [network.get_layer(index) for index in range(network.num_layers)]
    tensors = [network.get_input(index) for index in range(network.num_inputs)]
    tensors += [layer.get_output(index) for layer in layers for index in range(layer.num_outputs)]
    flags = {FLAG_FOR_TYPE[tensor.dtype.name] for tensor in tensors if tensor.dtype.name in FLAG_FOR_TYPE}
    if any(layer.type.name in ("QUANTIZE", "DEQUANTIZE") for layer in layers):
        flags.add("INT8")
    return flags


def _add_profile(config: Any, inputs: List[Any], feeds: List[Dict[str, str]]) -> None:
    """Adds one optimisation profile that covers the shapes, and shape tensor values, of all the feeds."""
    profile, is_needed = builder.create_optimization_profile(), False
    for tensor in inputs:
        arrays = [np.load(files[tensor.name], mmap_mode="r") for files in feeds if tensor.name in files]
        if arrays and tensor.is_shape_tensor:
            profile.set_shape_input(tensor.name, *_span([array.reshape(-1) for array in arrays]))
            is_needed = True
        if arrays and -1 in tuple(tensor.shape):
            profile.set_shape(tensor.name, *_span([array.shape for array in arrays]))
            is_needed = True
    if is_needed:
        config.add_optimization_profile(profile)


def _span(rows: List[Any]) -> List[List[int]]:
    return [[int(pick(column)) for column in zip(*rows)] for pick in (min, max, max)]


def run(engine: Engine, feeds: Dict[str, Any], request: Request) -> List[Any]:
    """Runs the engine on one set of inputs through Polygraphy, and returns the requested outputs."""
    logged.clear()
    if not _has_driver():
        raise SetupError("there is no NVIDIA driver")
    runner = runner_class()(engine.loaded())
    arrays = {
        name: np.array(feeds[name], NARROWED.get((feeds[name].dtype.name, wanted)), order="C")
        for name, wanted in engine.input_types.items()
    }
    try:
        with runner:
            outputs = runner.infer(arrays, check_inputs=False)
            return [np.array(outputs[name]) if name in outputs else None for name in request["outputs"]]
    except Exception as error:
        if CORRUPT_CONTEXT.search(" ".join([*logged, str(error)])):
            os.abort()  # every later call to CUDA would fail too, whatever the model
        if not logged:  # TensorRT itself had no complaint
            hint = "; add the folder of libcudart.so to LD_LIBRARY_PATH" if "libcudart" in str(error) else ""
            raise SetupError(f"Polygraphy could not run the engine: {error}{hint}") from None
        raise _failure(str(error)) from None


def _has_driver() -> bool:
    """Returns whether the NVIDIA driver is installed. TensorRT-RTX can build without it."""
    try:
        ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    except OSError:
        return False
    return True


def runner_class() -> Any:
    """Imports Polygraphy's TrtRunner, or raises SetupError."""
    if not _is_rtx() and _release() < [8, 5]:
        raise SetupError("Polygraphy, which runs the engine, needs TensorRT 8.5 or later")
    os.environ.update(POLYGRAPHY_USE_TENSORRT_RTX=str(int(_is_rtx())), POLYGRAPHY_AUTOINSTALL_DEPS="0")
    try:
        return importlib.import_module("polygraphy.backend.trt").TrtRunner
    except ImportError as error:
        raise SetupError(
            f"Polygraphy does not import ({error}); run `{sys.executable} -m pip install polygraphy`"
        ) from None
