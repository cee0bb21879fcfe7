"""The fuzzer, on the real OpenCV."""

import ast
import re
import sys
from pathlib import Path

import onnx
import pytest
import yaml
from click.testing import CliRunner

from compatlint.pipeline.examples import build_example
from compatlint.progress import silent
from compatlint.runtimes.store import install
from compatlint.targets import parse_targets
from tools.fuzz import chains, crosscheck, triage
from tools.fuzz.__main__ import main
from tools.fuzz.crosscheck import contradictions
from tools.fuzz.generate import generate
from tools.survey.operators import version_ranges


def test_a_seed_gives_one_valid_graph():
    assert chains.generate(3) == chains.generate(3) != chains.generate(4)
    for seed in range(20):
        onnx.checker.check_model(chains.generate(seed), full_check=True)


@pytest.mark.parametrize(
    ("failing", "expected"),
    [(["4.6"], "<4.8"), (["4.8", "4.10"], ">=4.8,<5.1"), (["4.6", "5.1"], ["<4.8", ">=5.1"]), ([], [])],
)
def test_version_ranges_end_at_the_next_release_that_passed(failing, expected):
    targets = parse_targets(["opencv@4.6", "opencv@4.8", "opencv@4.10", "opencv@5.1"])
    assert version_ranges(targets, {target for target in targets if str(target.asked) in failing}) == expected


def test_nnsmith_gets_each_seed_that_it_has_not_tried(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr("subprocess.run", lambda command, check: commands.append(command))
    for name in ("1.none", "3.onnx"):
        (tmp_path / name).touch()
    generate("nnsmith", range(5), tmp_path, "python")
    assert [command[3:] for command in commands] == [["0", "2", "4"]]


def test_a_fault_without_a_rule_is_reduced_and_drafted(model, monkeypatch):
    monkeypatch.setattr(triage, "predicted_errors", lambda reference, target: [])
    pool = "MaxPool<kernel_shape=[2,2], dilations=[{0},{0}]>"
    for name, dilation in [("a", 2), ("b", 3), ("c", 1)]:
        graph = f"(float[1,2,8,8] x) => (y) {{ r = Relu(x) p = {pool.format(dilation)}(r) y = Tanh(p) }}"
        folder = model(graph, f"graphs/{name}.onnx").parent
    run = CliRunner().invoke(main, ["opencv@5.1", "opencv@4.10", "--models", str(folder)], catch_exceptions=False)
    rule = yaml.safe_load(run.stdout)
    assert (rule["ops"], rule["versions"], rule["effect"]) == (["MaxPool"], "<5.1", "wrong")
    bad, good = (build_example(rule["examples"][which]).graph for which in ("bad", "good"))
    assert [node.op_type for node in bad.node] == ["MaxPool"]
    assert good.node[1].attribute[1].ints == [1, 1]
    assert "# 2 graphs fail on opencv@4.10." in run.stdout
    assert "# opencv@4.10: 3 pairs, 2 failing, recall 0.0%" in run.stdout


def test_no_pass_or_repair_of_a_seeded_batch_is_contradicted(tmp_path):
    arguments = ["opencv@4.10", "--audit", "--seeds", "0..7", "--folder", str(tmp_path), "--jobs", "1"]
    run = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert run.exit_code == 0, run.output
    counts = {name: int(count) for count, name in re.findall(r"[:,] (\d+) ([a-z -]+)", run.stdout.splitlines()[-1])}
    assert counts["contradicted"] == 0
    assert counts["passes and repairs cross-checked"] > counts["cured by safe fixes"] > 0


def test_the_cross_check_contradicts_a_false_pass_and_a_changed_result(model):
    def saved(name, node):
        return str(model(f"(float[1,2,8,8] x) => (y) {{ y = {node}(x) }}", f"{name}.onnx"))

    (target,) = parse_targets(["opencv@4.10"])
    runtime = {"runtime": "opencv", "python": str(install(target.backend, target.release, silent))}
    right, other = saved("right", "Relu"), saved("other", "Abs")
    wrong = saved("wrong", "MaxPool<kernel_shape=[2,2], dilations=[2,2]>")
    pairs = [(right, right), (wrong, wrong), (right, other)]
    found = contradictions([{"model": original, "shipped": shipped, **runtime} for original, shipped in pairs])
    assert [claim["contradiction"].partition(" at ")[0] for claim in found] == [
        "",
        "the target is wrong",
        "the repair changes results",
    ]


def cross_checked(original, shipped):
    claim = {"model": str(original), "shipped": str(shipped), "runtime": "onnxruntime", "python": sys.executable}
    return contradictions([claim])[0]


@pytest.mark.parametrize(
    ("dtype", "right", "wrong"), [("float16", "1.0", "1.1"), ("float", "1.0", "1.01"), ("int64", "1000.0", "1001.0")]
)
def test_the_cross_check_sees_a_small_change_in_each_type(model, dtype, right, wrong):
    def scaled(factor):
        body = f"c = Cast<to={getattr(onnx.TensorProto, dtype.upper())}>(f) y = Mul(x, c)"
        return model(f"({dtype}[8] x) => ({dtype}[8] y) <float f = {{{factor}}}> {{ {body} }}", f"{factor}.onnx")

    assert cross_checked(scaled(right), scaled(wrong))["contradiction"].startswith("the repair changes results")


def test_the_cross_check_reports_a_repair_that_does_not_load(model, tmp_path):
    (broken := tmp_path / "broken.onnx").write_bytes(b"not a model")
    assert "does not load" in cross_checked(model("(float[8] x) => (y) { y = Relu(x) }"), broken)["contradiction"]


def test_the_cross_check_does_not_count_a_graph_that_gives_only_nan(model):
    path = model("(float[8] x) => (y) { z = Sub(x, x) y = Div(z, z) }")
    assert cross_checked(path, path)["compared"] == "0"


def test_the_cross_check_imports_nothing_of_this_project():
    nodes = list(ast.walk(ast.parse(Path(crosscheck.__file__).read_text(encoding="utf-8"))))
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {name.partition(".")[0] for name in modules} - sys.stdlib_module_names == {"numpy", "onnxruntime"}
