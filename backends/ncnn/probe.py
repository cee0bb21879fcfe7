"""Converts a model with pnnx, at the sizes of its first inputs, and runs the result with ncnn on the CPU in float32."""

import importlib
import importlib.util
import mmap
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any, Dict, List, NamedTuple, Set

import numpy as np

FORK = True
THREADS = 2
NO_BATCH = 233  # what ncnn calls the batch axis of a blob that has none
DENORMALS = 2**23
NARROW_OPTIONS = ("use_fp16_packed", "use_fp16_storage", "use_fp16_arithmetic", "use_bf16_packed", "use_bf16_storage")
LOCATION = re.compile(rb"\n\x08location\x12(?=(.)(.{1,127}))", re.S)  # the entry, its length, and what follows
WRITTEN = {"ncnnparam": "net.param", "ncnnbin": "net.bin", "ncnnpy": "net.py"}

ncnn: Any = None
pnnx = ""


class CrashError(Exception):
    """pnnx was killed by a signal."""

    is_crash = True


class Converted(NamedTuple):
    """A loaded network, with the batch axis of each input and output blob. ncnn treats that axis separately."""

    net: Any
    batch_axes: Dict[str, int]


def start(module: str) -> Dict[str, str]:
    """Imports ncnn, finds the pnnx program, and returns ncnn's version and device."""
    global ncnn, pnnx
    ncnn = importlib.import_module(module)
    package = importlib.util.find_spec("pnnx")  # importing it would need PyTorch, which its program does not
    pnnx = shutil.which("pnnx", path=str(Path(package.origin).parent) if package and package.origin else None) or ""
    if not pnnx:
        raise ImportError("its converter is missing; install it with `pip install --no-deps pnnx`")
    return {"version": ncnn.__version__.rpartition(".")[2], "device": "CPU, in fp32, converted by pnnx"}


def convert(request: Dict[str, Any]) -> None:
    """Runs pnnx on the model, in a scratch folder."""
    folder, model = _folder(request), Path(request["model"]).absolute()
    folder.mkdir()
    try:
        for name in {model.name} | _weight_files(model):  # pnnx writes beside the model
            # It reads these two itself, and leaves other weights to an ONNX Runtime that refuses links.
            place = _link if name in (model.name, model.name + ".data") else shutil.copyfile
            place(model.with_name(name), folder / name)
        command = [pnnx, "./" + model.name, *_arguments(request), *("=".join(pair) for pair in WRITTEN.items())]
        done = subprocess.run(
            command, cwd=str(folder), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        _check_status(done.returncode, done.stdout.decode(errors="replace"))
    except Exception:
        shutil.rmtree(str(folder), ignore_errors=True)
        raise


def load(request: Dict[str, Any]) -> Converted:
    """Loads the converted network, with half precision disabled."""
    folder, net = _folder(request), ncnn.Net()
    net.opt.num_threads, net.opt.use_vulkan_compute = THREADS, False
    for option in NARROW_OPTIONS:
        if hasattr(net.opt, option):
            setattr(net.opt, option, False)
    try:
        _check_layers((folder / "net.param").read_text("utf-8", "replace"))
        if net.load_param(str(folder / "net.param")):
            raise RuntimeError("pnnx exits with 0, but load_param refuses what it wrote")
        if net.load_model(str(folder / "net.bin")):
            raise RuntimeError("pnnx exits with 0, but load_model refuses what it wrote")
        return Converted(net, _batch_axes((folder / "net.py").read_text("utf-8", "replace")))
    finally:
        shutil.rmtree(str(folder), ignore_errors=True)


def describe(converted: Converted, request: Dict[str, Any]) -> List[str]:
    """Returns the pnnx command and the layout of each blob, for the report."""

    def layout(blob: str, name: str, array: Any = None) -> str:
        axis = converted.batch_axes.get(blob, NO_BATCH)
        details = [] if array is None else [f"{_blob_type(array).__name__} {list(array.shape)}"]
        if axis != NO_BATCH:
            details.append(f"with batch_index={axis}" if _has_batches() else f"without axis {axis}")
        return f"{blob} is {name!r} ({', '.join(details)})" if details else f"{blob} is {name!r}"

    blobs = [layout(blob, *given) for blob, given in zip(converted.net.input_names(), _first_inputs(request).items())]
    blobs += [layout(f"out{k}", name) for k, name in enumerate(request["outputs"])]
    arguments = " ".join(f'"{each}"' if "[" in each else each for each in _arguments(request))
    # From any other folder, pnnx crashes on external weights.
    command = "cd {folder} && pnnx {file}" if _weight_files(Path(request["model"])) else "pnnx {model}"
    return [f"`{command} {arguments}`", "; ".join(blobs)]


def run(converted: Converted, feeds: Dict[str, Any], request: Dict[str, Any]) -> List[Any]:
    """Runs the network on one set of inputs, and returns its outputs."""
    extractor, outputs = converted.net.create_extractor(), []
    # Not by the names in0, in1: an input that passes straight through takes the name of its output.
    for blob, array in zip(converted.net.input_names(), feeds.values()):
        extractor.input(blob, _to_mat(array, converted.batch_axes.get(blob, NO_BATCH)))
    for k in range(len(request["outputs"])):
        status, mat = extractor.extract(f"out{k}")
        if status or mat.empty():
            raise RuntimeError(f"extract('out{k}') returns {status}, and no blob")
        outputs.append(_to_array(mat, converted.batch_axes.get(f"out{k}", NO_BATCH)))
    has_integers = any(_blob_type(array) is np.int32 for array in feeds.values())
    return [_recover_integers(array) for array in outputs] if has_integers else outputs


def _recover_integers(array: Any) -> Any:
    """Recovers integer outputs. Blobs are untyped, so copied integers come back as denormal or NaN floats."""
    bits = array.view(np.int32) if array.dtype == np.float32 else None
    return bits if bits is not None and bits.any() and ((bits > -DENORMALS) & (bits < DENORMALS)).all() else array


def _folder(request: Dict[str, Any]) -> Path:
    return Path(request["prefix"] + "-pnnx").absolute()


def _weight_files(model: Path) -> Set[str]:
    """Finds the model's external weights files by scanning its bytes, since protobuf is not installed here."""
    with model.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        found = {rest[: length[0]] for length, rest in LOCATION.findall(content)}
    return {entry.name for entry in model.parent.iterdir() if os.fsencode(entry.name) in found} if found else set()


def _link(file: Path, link: Path) -> None:
    try:
        link.symlink_to(file)
    except OSError:  # Windows allows symbolic links only to some users
        shutil.copyfile(str(file), str(link))


def _first_inputs(request: Dict[str, Any]) -> Dict[str, Any]:
    return {name: np.load(file) for files in request["feeds"][:1] for name, file in files.items()}


def _arguments(request: Dict[str, Any]) -> List[str]:
    """Returns pnnx's arguments. `inputshape` cannot express a scalar, so it is omitted if any input is one."""
    arrays = list(_first_inputs(request).values())
    shapes = ",".join(f"[{','.join(map(str, a.shape))}]{a.dtype.kind}{8 * a.itemsize}" for a in arrays)
    return [f"inputshape={shapes}", "fp16=0"] if arrays and all(a.ndim for a in arrays) else ["fp16=0"]


def _check_status(status: int, log: str) -> None:
    if not status:
        return
    complaints = re.findall(r"(?m)^(?:ort \w+ failed|.*what\(\):|input_shapes?\S* expect|unsupported|unknown) .*", log)
    text = ": " + " ".join(complaints[0].split()) if complaints else ""
    if status in (-signal.SIGINT, -signal.SIGTERM):  # somebody stopped it, which is no fault of the model
        os.kill(os.getpid(), -status)
    if status < 0:
        raise CrashError(f"pnnx is killed by {signal.Signals(-status).name}{text}")
    raise RuntimeError(f"pnnx exits with {status}{text}")


def _check_layers(param: str) -> None:
    """Raises for a layer that ncnn lacks. load_param raises nothing, and stops at the wrong layer."""
    layers = [line.split()[:2] for line in param.splitlines()[2:] if line.strip()]
    absent = {kind for kind in {kind for kind, _ in layers} if not ncnn.create_layer(kind)}
    missing = sorted((layer for layer in layers if layer[0] in absent), key=lambda layer: layer[0] == "pnnx.Expression")
    if missing:
        kind, name = missing[0]
        raise RuntimeError(f"pnnx exits with 0, but layer {kind} not exists or registered, at '{name}'")


def _batch_axes(script: str) -> Dict[str, int]:
    """Reads each blob's batch axis from pnnx's generated Python example, the only place that records it."""
    found = re.findall(r"\b((?:in|out)\d+)\b[^\n\"]*?(?:batch_index=|squeeze\()(\d+)", script)
    return {blob: int(axis) for blob, axis in found}


def _has_batches() -> bool:
    return "batch_index" in ncnn.Mat.numpy.__doc__


def _blob_type(array: Any) -> Any:
    return np.int32 if array.dtype.kind in "iu" else np.float32


def _to_mat(array: Any, batch_axis: int) -> Any:
    array = np.ascontiguousarray(array, _blob_type(array))
    if _has_batches():
        return ncnn.Mat(array, batch_index=batch_axis).clone()
    if batch_axis != NO_BATCH and array.shape[batch_axis] != 1:
        raise RuntimeError(f"this ncnn has no batches, and the input is one of {array.shape[batch_axis]}")
    return ncnn.Mat(array if batch_axis == NO_BATCH else array.squeeze(batch_axis)).clone()


def _to_array(mat: Any, batch_axis: int) -> Any:
    if _has_batches():
        return np.array(mat.numpy(batch_index=batch_axis))
    return np.array(mat) if batch_axis == NO_BATCH else np.expand_dims(np.array(mat), batch_axis)
