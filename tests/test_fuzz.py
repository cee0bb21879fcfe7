"""The fuzzer, on the real OpenCV."""

import onnx
import pytest
import yaml
from click.testing import CliRunner

from compatlint.pipeline.examples import build_example
from compatlint.targets import parse_targets
from tools.fuzz import chains, triage
from tools.fuzz.__main__ import main
from tools.fuzz.causes import version_ranges


def test_a_seed_gives_one_valid_graph():
    assert chains.generate(3) == chains.generate(3) != chains.generate(4)
    for seed in range(20):
        onnx.checker.check_model(chains.generate(seed), full_check=True)


@pytest.mark.parametrize(
    ("failing", "expected"),
    [(["4.6"], ["<4.8"]), (["4.8", "4.10"], [">=4.8,<5.1"]), (["4.6", "5.1"], ["<4.8", ">=5.1"]), ([], [])],
)
def test_version_ranges_end_at_the_next_release_that_passed(failing, expected):
    targets = parse_targets(["opencv@5.1", "opencv@4.6", "opencv@4.8", "opencv@4.10"])
    assert version_ranges([f"opencv@{version}" for version in failing], targets) == expected


def test_a_fault_without_a_rule_is_reduced_and_drafted(model, monkeypatch):
    monkeypatch.setattr(triage, "predicted_errors", lambda reference, target: [])
    pool = "MaxPool<kernel_shape=[2,2], dilations=[{0},{0}]>"
    for name, dilation in [("a", 2), ("b", 3), ("c", 1)]:
        graph = f"(float[1,2,8,8] x) => (y) {{ r = Relu(x) p = {pool.format(dilation)}(r) y = Tanh(p) }}"
        folder = model(graph, f"graphs/{name}.onnx").parent
    run = CliRunner().invoke(main, ["opencv@4.10", "opencv@5.1", "--models", str(folder)], catch_exceptions=False)
    rule = yaml.safe_load(run.stdout)
    assert (rule["ops"], rule["versions"], rule["effect"]) == (["MaxPool"], ["<5.1"], "wrong")
    bad, good = (build_example(rule["examples"][which]).graph for which in ("bad", "good"))
    assert [node.op_type for node in bad.node] == ["MaxPool"]
    assert good.node[1].attribute[1].ints == [1, 1]
    assert "# 2 graphs fail on opencv@4.10." in run.stdout
    assert "# opencv@4.10: 3 pairs, 2 failing, recall 0.0%" in run.stdout
