"""Tests compatlint's claims independently: `python crosscheck.py CLAIMS.json` prints those that it can contradict.

It shares no code with compatlint, so that the two cannot share a mistake. A claim is an object with:

    model     The original model. ONNX Runtime, with no optimisation, gives its expected outputs.
    shipped   The file that is said to give those outputs: the model itself, or a repair.
    runtime   opencv, onnxruntime or openvino.
    python    An interpreter that has that runtime. It runs this script again, and needs only NumPy besides.

It is more lenient than compatlint, so that what it reports is worth reading: it ignores types and axes of length 1,
and skips values that are not finite, and an output that the reference itself changes when the inputs move in their
last digits.
"""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

Arrays = dict[str, np.ndarray]
Run = Callable[[Arrays], list[Any]]
_TRIALS = 4
_TOLERANCE, _HALF_TOLERANCE, _INTEGER_TOLERANCE = 2e-3, 2e-2, 1e-6  # as shares of an output's largest value
_SECONDS = 60
_TYPE_NAMES = {"float": "float32", "double": "float64"}


def contradictions(claims: list[dict[str, str]]) -> list[dict[str, str]]:
    """Returns each claim with the number of inputs `compared`, and with a `contradiction` if one was found."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(index)) for index in range(len(claims))]
        expected = [_write_trials(claim["model"], folder) for claim, folder in zip(claims, folders, strict=True)]
        for python, runtime in {(claim["python"], claim["runtime"]) for claim in claims}:
            jobs = [
                (claim["shipped"], str(folder))
                for claim, folder in zip(claims, folders, strict=True)
                if (claim["python"], claim["runtime"]) == (python, runtime)
            ]
            command = [python, "-I", __file__, "--run", runtime]
            subprocess.run(command, input=json.dumps(jobs), text=True, check=True, capture_output=True)
        return [
            {**claim, "compared": str(sum(map(_has_values, trials))), "contradiction": _judge(claim, folder, trials)}
            for claim, folder, trials in zip(claims, folders, expected, strict=True)
        ]


def _has_values(outputs: Arrays) -> bool:
    return any(np.isfinite(array.astype(float)).any() for array in outputs.values())


def _reference(model: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level, options.intra_op_num_threads = 4, 1
    return onnxruntime.InferenceSession(model, options)


def _write_trials(model: str, folder: Path) -> list[Arrays]:
    """Saves inputs at random sizes, and returns for each the outputs that are stable enough to compare."""
    folder.mkdir()
    random, trials = np.random.default_rng(1), list[Arrays]()
    try:
        session = _reference(model)
    except Exception:  # it has no kernel for some type
        return trials
    names = [output.name for output in session.get_outputs()]
    (folder / "outputs.json").write_text(json.dumps(names))
    for _ in range(_TRIALS):
        feeds = _draw(session.get_inputs(), random)
        try:
            outputs = session.run(None, feeds)
            nudged = [session.run(None, {name: _nudged(x, random) for name, x in feeds.items()}) for _ in range(3)]
        except Exception:  # the model does not take these sizes or values
            continue
        np.savez(folder / f"{len(trials)}.in.npz", **feeds)  # type: ignore[arg-type]
        trials.append(
            {
                name: output
                for name, output, *others in zip(names, outputs, *nudged, strict=True)
                if not any(_difference(output, other, _tolerance(output, feeds) / 5) for other in others)
            }
        )
    return trials


def _draw(inputs: list[Any], random: np.random.Generator) -> Arrays:
    sizes: dict[str, int] = {}
    feeds, scale = {}, random.choice([0.3, 1, 3])
    for each in inputs:
        shape = [
            dim if isinstance(dim, int) else sizes.setdefault(dim, int(random.integers(*((7, 40) if axis else (1, 6)))))
            for axis, dim in enumerate(each.shape)
        ]
        name = each.type.removeprefix("tensor(").removesuffix(")")
        dtype = np.dtype(_TYPE_NAMES.get(name, name))
        # Integers may be divisors, so they are never 0.
        low, high = (0, 2) if dtype.kind == "b" else (1, 6)
        values = random.normal(0, scale, shape) if dtype.kind == "f" else random.integers(low, high, shape)
        feeds[each.name] = np.asarray(values, dtype)
    return feeds


def _nudged(array: np.ndarray, random: np.random.Generator) -> np.ndarray:
    if array.dtype.kind != "f":
        return array
    step = max(1e-5, float(np.finfo(array.dtype).eps))
    return np.asarray(array * (1 + step * random.choice([-1, 1], array.shape)), array.dtype)


def _judge(claim: dict[str, str], folder: Path, trials: list[Arrays]) -> str:
    try:
        repair = _reference(claim["shipped"]) if trials and claim["shipped"] != claim["model"] else None
    except Exception as error:
        return f"the repair does not load in the reference: {error}"
    for index, expected in enumerate(trials):
        feeds = dict(np.load(folder / f"{index}.in.npz"))
        at = ", ".join(f"{name}{list(array.shape)}" for name, array in feeds.items())
        if repair and expected:
            try:
                repaired = dict(zip(expected, repair.run(list(expected), feeds), strict=True))
            except Exception as error:
                return f"the repair fails in the reference at {at}: {error}"
            if found := _first_difference(expected, repaired, feeds):
                return f"the repair changes results at {at}: {found}"
        if not (result := folder / f"{index}.out.npz").exists():
            message = folder / "error.txt"
            return f"the target fails at {at}: {message.read_text() if message.exists() else 'it crashed'}"
        if found := _first_difference(expected, np.load(result), feeds):
            return f"the target is wrong at {at}: {found}"
    return ""


def _tolerance(output: np.ndarray, feeds: Arrays) -> float:
    if any(array.dtype == np.float16 for array in (output, *feeds.values())):
        return _HALF_TOLERANCE
    return _TOLERANCE if output.dtype.kind == "f" else _INTEGER_TOLERANCE


def _first_difference(expected: Arrays, actual: Arrays, feeds: Arrays) -> str:
    found = ((name, _difference(array, actual[name], _tolerance(array, feeds))) for name, array in expected.items())
    return next((f"{name!r} {difference}" for name, difference in found if difference), "")


def _difference(expected: np.ndarray, actual: np.ndarray, tolerance: float) -> str:
    """Describes how two arrays differ where the first is finite."""
    if expected.squeeze().shape != actual.squeeze().shape and expected.size + actual.size:
        return f"has shape {actual.shape}, not {expected.shape}"
    is_finite = np.isfinite(expected.ravel().astype(float))
    wanted, got = expected.ravel().astype(float)[is_finite], actual.ravel().astype(float)[is_finite]
    wrong = ~(np.abs(wanted - got) <= tolerance * np.abs(wanted).max(initial=1e-3))
    if not wrong.any():
        return ""
    return f"differs in {wrong.sum()} of {wanted.size} values, such as {got[wrong][0]:g} for {wanted[wrong][0]:g}"


def _opencv(model: str, outputs: list[str]) -> Run:
    cv2 = sys.modules["cv2"]
    net = cv2.dnn.readNetFromONNX(model)

    def run(feeds: Arrays) -> list[Any]:
        for name, array in feeds.items():
            # OpenCV 4 computes in float32, and takes the last axis of a bare rank-3 array for channels.
            array = array.astype(np.float32) if cv2.__version__ < "5" else array
            net.setInput(cv2.Mat(array, wrap_channels=False) if array.ndim == 3 else array, name)
        return [np.zeros(0) if output is None else output for output in net.forward(outputs)]

    return run


def _onnxruntime(model: str, outputs: list[str]) -> Run:
    session = sys.modules["onnxruntime"].InferenceSession(model)
    return lambda feeds: session.run(outputs, feeds)


def _openvino(model: str, outputs: list[str]) -> Run:
    compiled = sys.modules["openvino"].Core().compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
    return lambda feeds: list(compiled(feeds).values())


RUNTIMES = {
    "opencv": ("cv2", _opencv),
    "onnxruntime": ("onnxruntime", _onnxruntime),
    "openvino": ("openvino", _openvino),
}


def _run_on_target(runtime: str, jobs: list[list[str]]) -> None:
    """Runs each model in a child process, which may crash, and saves the outputs beside the inputs."""
    module, load = RUNTIMES[runtime]
    __import__(module)
    for model, name in jobs:
        folder = Path(name)
        if not (trials := sorted(folder.glob("*.in.npz"))):
            continue
        if child := os.fork():
            os.waitpid(child, 0)
            continue
        try:
            signal.alarm(_SECONDS)
            outputs = json.loads((folder / "outputs.json").read_text())
            run = load(model, outputs)
            for index, file in enumerate(trials):
                np.savez(folder / f"{index}.out.npz", **dict(zip(outputs, run(dict(np.load(file))))))  # noqa: B905
        except Exception as error:
            (folder / "error.txt").write_text(" ".join(str(error).split()))
        finally:
            os._exit(0)


if __name__ == "__main__":
    if sys.argv[1] == "--run":
        _run_on_target(sys.argv[2], json.load(sys.stdin))
    else:
        results = contradictions(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
        print(json.dumps(contradicted := [result for result in results if result["contradiction"]], indent=2))
        sys.exit(bool(contradicted))
