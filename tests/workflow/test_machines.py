"""Folders and limits that other people's machines have."""

import ntpath
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from compatlint.discovery import find_models, relative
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


def test_a_glob_that_no_shell_expanded_finds_models(example):
    for name in ("a.onnx", "a.fixed.onnx", "[a].onnx", "a.txt"):
        shutil.copy(example("clean"), name)
    found = [find_models([path], lambda _: False, fixing=True) for path in ("a*", "[a].onnx", "b*", "a.fixed.onnx")]
    assert found == [["a.onnx"], ["[a].onnx"], ["b*"], ["a.fixed.onnx"]]


def test_a_model_may_lie_on_another_drive_than_the_config(monkeypatch):
    monkeypatch.setattr(os.path, "relpath", ntpath.relpath)
    assert relative("C:/m.onnx", Path("D:/project")).endswith("m.onnx")


@pytest.mark.skipif(sys.platform == "win32", reason="has no such limit")
@pytest.mark.parametrize("blocks", [1, 64])
def test_a_limit_on_the_size_of_files_is_named_and_blames_no_model(blocks, model):
    """The input passes the lower limit, and only the output the higher."""
    path = model("(float[1,1,32,32] x) => (y) <float[64,1,1,1] w> { y = Conv<kernel_shape=[1,1]>(x, w) }")
    command = [sys.executable, "-m", "compatlint", path, "-t", "opencv@4.10", "--probe", "always"]
    done = subprocess.run(["sh", "-c", f'ulimit -f {blocks}; "$@"', "sh", *command], capture_output=True, text=True)
    assert (done.returncode, "`ulimit -f` is too low" in done.stdout, "requested" in done.stdout) == (2, True, False)
