"""Faults that the probe's way of running a model cannot show, seen by calling the real OpenCV as a user would."""

import json
import subprocess

import pytest

from compatlint.progress import silent
from compatlint.runtimes import store
from compatlint.targets import parse_targets

SCRIPT = """
import json, sys, cv2, numpy
net = cv2.dnn.readNetFromONNX(sys.argv[1])
net.setInput(numpy.ones((4, 6), "float32"))
print(json.dumps({"names": list(net.getUnconnectedOutLayersNames()), "values": net.forward().tolist()}))
"""


def run(path, name):
    (target,) = parse_targets([name])
    python = store.install(target.backend, target.release, silent)
    return json.loads(subprocess.run([python, "-c", SCRIPT, path], capture_output=True, check=True).stdout)


@pytest.mark.parametrize("target", ["opencv@4.6", "opencv@4.14", "opencv@5.1"])
@pytest.mark.parametrize(
    "names", [["boxes", "scores"], ["scores", "boxes"], ["a", "Z"], ["out2", "out10"]], ids="-".join
)
def test_the_order_of_outputs_is_reported_exactly_where_it_changes(names, target, model, check):
    path = model(f"(float[4,6] x) => ({', '.join(names)}) {{ {names[0]} = Sigmoid(x) {names[1]} = Tanh(x) }}")
    listed = run(path, target)["names"]
    findings = check(path, target, probe="never").findings
    expected = [("opencv/outputs-not-in-name-order", "warning", True)] * (listed != names)
    assert [(f.rule, f.severity, str(listed) in f.message) for f in findings] == expected


def test_dropout_in_training_mode_drops_nothing(model, check):
    path = model("(float[4,6] x) => (y) <float r = {0.9}, bool t = {1}> { y = Dropout(x, r, t) }")
    assert run(path, "opencv@5.1")["values"] == [[1] * 6] * 4
    assert [f.rule for f in check(path, "opencv@5.1", probe="never").errors] == ["opencv/dropout-in-training"]
