"""OpenCV's probe: OpenCL through PoCL, each way in which OpenCV falls back to the CPU, and non-ASCII paths."""

import subprocess
from pathlib import Path

import pytest

from compatlint.options import Options
from compatlint.progress import silent
from compatlint.resources import BACKENDS
from compatlint.runtimes import store
from compatlint.targets import parse_targets

WEIGHTED = "(float[1,8] x) => (y) <float[8,8] w> { y = MatMul(x, w) }"
# The real OpenCV, behind a check that fails where Windows would.
NARROW = """
import runpy, sys
import numpy as np
probe = runpy.run_path(sys.argv[1])
probe["start"]("cv2")
import cv2
read = cv2.dnn.readNetFromONNX
cv2.dnn.readNetFromONNX = lambda it: sys.exit(it) if isinstance(it, str) and not it.isascii() else read(it)
for path in sys.argv[2:]:
    request = {"model": path, "variant": "", "workarounds": [], "outputs": ["y"]}
    net = probe["load"](request)
    print(probe["run"](net, {"x": np.ones((1, 8), "f")}, request)[0].tolist())
"""

SMOOTH = "(float[1,3,4,4] x) => (y) { a = Sigmoid(x) y = Relu(a) }"


@pytest.fixture
def pocl(request, monkeypatch, tmp_path_factory):
    """OpenCV takes a processor for an OpenCL device only when it is told to."""
    if not Path("/etc/OpenCL/vendors/pocl.icd").exists():
        (pytest.fail if request.config.getoption("--strict-tools") else pytest.skip)("needs PoCL")
    monkeypatch.setenv("OPENCV_OPENCL_DEVICE", ":CPU:")
    monkeypatch.setenv("OPENCV_DNN_OPENCL_ALLOW_ALL_DEVICES", "1")
    monkeypatch.setenv("OPENCV_OPENCL_CACHE_ENABLE", "0")
    monkeypatch.setenv("POCL_CACHE_DIR", str(cache := tmp_path_factory.getbasetemp() / "pocl"))
    return cache


def test_compiling_kernels_has_a_longer_limit_than_the_timeout(pool):
    cpu, opencl = (pool.resolve(t, Options()) for t in parse_targets(["opencv@4.10", "opencv@4.10+opencl"]))
    assert (cpu.seconds_to_compile, opencl.seconds_to_compile) == (0, 600)


def test_opencl_runs_kernels_and_finds_what_the_cpu_does_not(pocl, model, check):
    result = check(model(SMOOTH), "opencv@4.10+opencl")
    assert (result.target, result.verdict, result.evidence) == ("opencv@4.10+opencl", "compatible", "executed")
    assert result.device.startswith("OpenCL on ")
    assert list(pocl.rglob("SigmoidForward*"))
    path = model("(float[1,3,4,4] x) => (y) { a = Relu(x) [culprit] y = ArgMax<axis=1>(a) }")
    assert check(path, "opencv@4.10").verdict == "compatible"
    (finding,) = check(path, "opencv@4.10+opencl").errors
    assert (finding.node.name, finding.status) == ("culprit", "confirmed")


@pytest.mark.parametrize(
    ("target", "changes", "words"),
    [
        ("opencv@4.10+opencl", {"OPENCV_DNN_OPENCL_ALLOW_ALL_DEVICES": "0"}, "ignored DNN_TARGET_OPENCL"),
        ("opencv@4.10+opencl", {"OPENCV_OPENCL_RUNTIME": "disabled"}, "no OpenCL device"),
        ("opencv@5.1+opencl", {}, "ignored DNN_TARGET_OPENCL"),
    ],
)
def test_a_silent_fall_back_is_not_taken_for_opencl(target, changes, words, pocl, model, check, monkeypatch):
    for name, value in changes.items():
        monkeypatch.setenv(name, value)
    result = check(model(SMOOTH), target)
    assert (result.verdict, result.evidence) == ("unknown", "rules")
    assert words in result.error


@pytest.mark.parametrize("variant", ["cuda", "cuda-fp16"])
def test_a_build_without_cuda_is_not_taken_for_one(variant, python_with, model, check):
    named = check(model(SMOOTH), f"opencv+{variant}", python=python_with("opencv@4.10"))
    assert (named.target, named.verdict) == (f"opencv@4.10+{variant}", "unknown")
    assert "has no DNN_TARGET_CUDA" in named.error
    unnamed = check(model(SMOOTH), f"opencv@4.10+{variant}", probe="auto")
    assert unnamed.evidence == "rules"
    assert "No wheel has CUDA" in unnamed.fallback


@pytest.mark.parametrize(("name", "apart"), [("opencv@4.6", False), ("opencv@5.1", True)])
def test_opencv_is_never_handed_a_path_with_an_accent(name, apart, model):
    (target,) = parse_targets([name])
    plain = model(WEIGHTED, "plain/m.onnx", external_weights=apart)
    Path("Zoë").mkdir()
    for file in plain.parent.iterdir():
        Path("Zoë", file.name).write_bytes(file.read_bytes())
    Path("Zoë/模型.onnx").write_bytes(plain.read_bytes())
    python = store.install(target.backend, target.release, silent)
    command = [python, "-c", NARROW, BACKENDS / "opencv/probe.py", plain, "Zoë/m.onnx", "Zoë/模型.onnx"]
    expected, *others = subprocess.check_output(command, text=True).splitlines()
    assert others == [expected] * 2


def run_probe(python, path, code):
    start = "import runpy, sys; probe = runpy.run_path(sys.argv[1]); probe['start']('cv2'); import cv2\n"
    command = [python, "-c", start + code, BACKENDS / "opencv/probe.py", path]
    return subprocess.check_output(command, text=True).splitlines()


def test_cuda_on_opencv_5_0_takes_the_classic_engine(python_with, model):
    code = """
import numpy as np
net = probe["_read"](sys.argv[2], *probe["_engine"]("cuda"))
net.setInput(np.ones((1, 3, 4, 4), "f"))
print(net.dump())"""
    assert any("OCV/CPU" in line for line in run_probe(python_with("opencv@5.0"), model(SMOOTH), code))


def test_opencv_5_1_is_caught_falling_back_from_cuda(python_with, model):
    """The wheel is made to claim CUDA. It then plans every layer for the CPU, as on a GPU that it cannot use."""
    code = """
cv2.dnn.getAvailableTargets = lambda backend: [cv2.dnn.DNN_TARGET_CUDA]
print(set(probe["planned_devices"](cv2.dnn.readNetFromONNX(sys.argv[2]))))
try:
    probe["load"]({"model": sys.argv[2], "variant": "cuda", "whole": True})
except probe["SetupError"] as error:
    print(error)"""
    devices, refusal = run_probe(python_with("opencv@5.1"), model(SMOOTH), code)
    assert devices == "{'CPU'}"
    assert "ignored DNN_TARGET_CUDA" in refusal
