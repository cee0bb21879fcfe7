import json
import subprocess
import sys

import pytest

from compatlint import quoting

ON_WINDOWS = {
    "opencv@4.10+cuda": "opencv@4.10+cuda",
    r"C:\Modèles\m.onnx": r"C:\Modèles\m.onnx",
    "--dim=N=1..8": "--dim=N=1..8",
    "my model.onnx": '"my model.onnx"',
    "it's(1)&b.onnx": '"it\'s(1)&b.onnx"',
    "--minShapes=a:1x3,b:1": '"--minShapes=a:1x3,b:1"',
    "@name": '"@name"',
    "my rules\\": '"my rules\\\\"',
    'a "b" & c': '"a ""b"" & c"',
    "": '""',
}


def test_windows_gets_double_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert {word: quoting.quote(word) for word in ON_WINDOWS} == ON_WINDOWS


@pytest.mark.parametrize("words", [list(ON_WINDOWS), ["$HOME", "`a`", "*", "a;b|c"]])
def test_this_systems_shell_reads_the_words_back(words):
    command = quoting.join([sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))", *words])
    assert json.loads(subprocess.check_output(command, shell=True)) == words
