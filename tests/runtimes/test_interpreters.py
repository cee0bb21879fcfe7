"""Which interpreter answers for which target."""

import os
import sys
from pathlib import Path

import pytest

import compatlint
from compatlint.errors import UsageError


@pytest.fixture
def only(python_with, monkeypatch, tmp_path):
    """Gives the interpreters of these runtimes, and leaves compatlint none of its own."""

    def find(*names):
        pythons = [python_with(name) for name in names]
        monkeypatch.setenv("COMPATLINT_CACHE", str(tmp_path / "cache"))
        return pythons

    return find


def runtimes(path, targets, **settings):
    return [result.runtime for result in compatlint.check(path, targets, offline=True, **settings)]


def test_each_target_takes_the_named_interpreter_that_has_it(only, example):
    pythons = only("onnxruntime@1.16", "opencv@4.6")
    found = runtimes(example("clean"), ["opencv", "onnxruntime"], python=pythons)
    assert found == ["OpenCV 4.6.0", "ONNX Runtime 1.16.3"]


def test_a_target_that_the_named_interpreter_lacks_is_looked_for_as_usual(only, example):
    (python,) = only("opencv@4.6")
    opencv, onnxruntime = runtimes(example("clean"), ["opencv", "onnxruntime"], python=python)
    assert (opencv, onnxruntime.rpartition(" ")[0]) == ("OpenCV 4.6.0", "ONNX Runtime")
    with pytest.raises(UsageError, match="cannot run ONNX Runtime"):
        runtimes(example("clean"), ["onnxruntime", "sentis"], python=python)


@pytest.mark.skipif(sys.platform == "win32", reason="has no python3")
def test_the_python3_on_path_is_found_behind_our_own(only, example, monkeypatch):
    """As under pre-commit, which puts the hook's environment in front and names it in VIRTUAL_ENV."""
    (python,) = only("opencv@4.6")
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    monkeypatch.setenv("PATH", os.pathsep.join(str(Path(each).parent) for each in (sys.executable, python)))
    assert runtimes(example("clean"), "opencv@4.6") == ["OpenCV 4.6.0"]


def test_a_real_runtime_that_fails_the_self_test_gives_no_findings(python_with, example, check, monkeypatch):
    """This installation can read no model, which is no fault of the one in hand."""
    Path("sitecustomize.py").write_text("import cv2; cv2.dnn.readNetFromONNX = lambda path: cv2.dnn.readNet('lost')")
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))
    result = check(example("clean"), "opencv", python=python_with("opencv@4.6"), probe="auto")
    assert (result.findings, result.evidence) == ([], "rules")
    assert "failed its self-test" in result.fallback
