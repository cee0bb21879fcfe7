"""Finding models from paths and globs."""

import ntpath
import os
import shutil
from pathlib import Path

from compatlint.discovery import affected_models, find_models, relative


def test_a_glob_that_no_shell_expanded_finds_models(example):
    for name in ("a.onnx", "a.fixed.onnx", "[a].onnx", "a.txt"):
        shutil.copy(example("clean"), name)
    found = [find_models([path], lambda _: False, fixing=True) for path in ("a*", "[a].onnx", "b*", "a.fixed.onnx")]
    assert found == [["a.onnx"], ["[a].onnx"], ["b*"], ["a.fixed.onnx"]]


def test_a_model_may_lie_on_another_drive_than_the_config(monkeypatch):
    monkeypatch.setattr(os.path, "relpath", ntpath.relpath)
    assert relative("C:/m.onnx", Path("D:/project")).endswith("m.onnx")


def test_the_files_in_which_macos_keeps_attributes_are_not_models(example):
    shutil.copy(example("clean"), "a.onnx")
    Path("._a.onnx").write_bytes(b"\0\5\x16\7\0\2\0\0Mac OS X")
    assert find_models(["."], lambda _: False) == ["a.onnx"]
    assert affected_models(["._a.onnx", "a.onnx"]) == ["a.onnx"]
