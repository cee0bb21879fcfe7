"""Loads and runs a model with OpenCV's DNN module, on its default engine, and on the CPU or as a variant says."""

import importlib
import os
import re
import tempfile
from pathlib import Path
from typing import Any, Dict, List

import numpy as np

FORK = True
REPEATS = 3
THREADS = 4  # races need several, however few cores there are
CPU = f"CPU, {THREADS} threads"
ND_MAT, FLOAT32 = "nd-mat", "float32"
# The back end, the target, and the label that a dump of the network gives to a layer that runs there.
VARIANTS = {
    "cuda": ("DNN_BACKEND_CUDA", "DNN_TARGET_CUDA", "CUDA/CUDA"),
    "cuda-fp16": ("DNN_BACKEND_CUDA", "DNN_TARGET_CUDA_FP16", "CUDA/CUDA_FP16"),
    "opencl": ("DNN_BACKEND_OPENCV", "DNN_TARGET_OPENCL", "OCV/OCL"),
}

cv2: Any


class SetupError(Exception):
    """The variant's device is missing, or OpenCV did not use it."""


def start(module: str) -> Dict[str, str]:
    """Imports OpenCV, and returns its version and device."""
    global cv2
    os.environ.pop("OPENCV_FORCE_DNN_ENGINE", None)
    cv2 = importlib.import_module(module)
    if not hasattr(cv2, "dnn"):
        raise ImportError("this build of OpenCV has no dnn module")
    return {"version": cv2.__version__, "device": CPU}


def device(request: Dict[str, Any]) -> str:
    """Names the variant's device. It is called after the self-test, since OpenCL and CUDA do not survive a fork."""
    if request["variant"] == "opencl":
        return f"OpenCL on {cv2.ocl_Device.getDefault().name()}"
    return {"cuda": "CUDA", "cuda-fp16": "CUDA in FP16"}.get(request["variant"], CPU)


def workarounds(feeds: Dict[str, Any]) -> List[List[str]]:
    """Lists the ways to pass the inputs, in the order to try them: as they are, then cast to float32."""
    first = [ND_MAT] if hasattr(cv2, "Mat") and any(array.ndim == 3 for array in feeds.values()) else []
    can_cast = any(array.dtype != np.float32 and array.dtype.kind in "biuf" for array in feeds.values())
    return [first, [*first, FLOAT32]] if can_cast else [first]


def load(request: Dict[str, Any]) -> Any:
    """Reads the model, and selects the variant's back end."""
    cv2.setNumThreads(THREADS)
    try:
        net = _read(request["model"], *_engine(request["variant"]))
    except cv2.error as error:
        raise RuntimeError(_clean_message(error)) from None
    if net.empty():
        raise RuntimeError("readNetFromONNX returned an empty network")
    if request["variant"]:
        _select_backend(net, request["variant"])
    if _logs_devices(request["variant"]) and _must_use_device(request) and set(planned_devices(net)) <= {"CPU"}:
        raise _ignored(request["variant"])
    return net


def _engine(variant: str) -> List[int]:
    """Returns the engine argument of readNetFromONNX. In 5.0 only the classic engine has CUDA, and 5.1 drops it."""
    return [cv2.dnn.ENGINE_CLASSIC] if variant.startswith("cuda") and hasattr(cv2.dnn, "ENGINE_CLASSIC") else []


def _select_backend(net: Any, variant: str) -> None:
    backend, target = (getattr(cv2.dnn, name, None) for name in VARIANTS[variant][:2])
    # With no OpenCL library, a dump still labels the layers OCL, though they run on the CPU.
    if variant == "opencl" and not cv2.ocl.useOpenCL():
        raise SetupError("OpenCV finds no OpenCL device")
    if variant != "opencl" and (backend is None or target not in cv2.dnn.getAvailableTargets(backend)):
        raise SetupError(f"this build, or this machine, has no {VARIANTS[variant][1]}")
    net.setPreferableBackend(backend)
    net.setPreferableTarget(target)


def planned_devices(net: Any) -> List[str]:
    """Returns the device that OpenCV 5.1 chooses for each layer. It says so only in its log, while it sets up."""
    level, stdout = cv2.utils.logging.getLogLevel(), os.dup(1)
    with tempfile.TemporaryFile() as log:
        os.dup2(log.fileno(), 1)
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_INFO)
        try:
            net.finalizeNet()
        finally:
            cv2.utils.logging.setLogLevel(level)
            os.dup2(stdout, 1)
            os.close(stdout)
        log.seek(0)
        return re.findall(r"finalize op #.* -> (\w+)", log.read().decode(errors="replace"))


def _logs_devices(variant: str) -> bool:
    """Returns whether the variant runs on the newer engine, whose dump names no device."""
    return variant.startswith("cuda") and hasattr(cv2.dnn, "ENGINE_OPENCV")


def _must_use_device(request: Dict[str, Any]) -> bool:
    """Returns whether some layer has to run on the variant's device, since OpenCV silently falls back to the CPU."""
    return bool(request["variant"] and (request["whole"] or request["self_test"]))


def _ignored(variant: str) -> SetupError:
    return SetupError(f"OpenCV ignored {VARIANTS[variant][1]} and ran no layer there")


def _read(path: str, *engine: int) -> Any:
    """Reads a model without giving OpenCV a non-ASCII path, which it would misread on Windows."""
    if _is_ascii(path):
        return cv2.dnn.readNetFromONNX(path, *engine)
    model, before = Path(path), Path.cwd()
    os.chdir(model.parent)  # where it then looks for the weights, too
    try:
        return cv2.dnn.readNetFromONNX(
            f"./{model.name}" if _is_ascii(model.name) else np.fromfile(model.name, np.uint8), *engine
        )
    finally:
        os.chdir(before)


def _is_ascii(text: str) -> bool:
    return all(ord(character) < 128 for character in text)


def run(net: Any, feeds: Dict[str, Any], request: Dict[str, Any]) -> List[Any]:
    """Runs the network on one set of inputs, and returns the requested outputs."""
    try:
        for name, array in feeds.items():
            if array.dtype.kind == "U":
                raise RuntimeError("setInput takes no strings")
            # A copy, because layers that work in place would spoil the input for the next run.
            array = np.array(array, np.float32 if FLOAT32 in request["workarounds"] else None, order="C")
            if ND_MAT in request["workarounds"] and array.ndim == 3:
                array = cv2.Mat(array, wrap_channels=False)
            net.setInput(array, name)
        outputs = net.forward(request["outputs"])
    except cv2.error as error:
        is_device_full = re.search("out of memory|_ALLOC_FAILED|CL_MEM_OBJECT_ALLOCATION_FAILURE", str(error))
        raise (SetupError if request["variant"] and is_device_full else RuntimeError)(_clean_message(error)) from None
    variant = request["variant"]
    if (
        _must_use_device(request)
        and not _logs_devices(variant)
        and not re.search(VARIANTS[variant][2] + r"\b", net.dump())
    ):
        raise _ignored(variant)
    # An empty Mat comes back as None.
    return [np.zeros(0, np.float32) if output is None else np.asarray(output) for output in outputs]


def _clean_message(error: Exception) -> str:
    """Removes version banners, C++ signatures and build paths from an OpenCV error message."""
    text = re.sub(r"OpenCV\([^)]*\) \S*?([\w.]+:\d+): error: ", r"\1: ", str(error))
    text = re.sub(r"in function '[^'(]*?((?:\w+::)?\w+)\([^']*'", r"in function '\1'", text)
    return " ".join(re.sub(r"^>", "", text, flags=re.M).split())
