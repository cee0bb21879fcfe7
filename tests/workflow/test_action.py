"""The Action's last step, run as action.yml writes it, in a shallow clone with the runner's variables."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
WEIGHTED = "(float[1,8] x) => (y) <float[8,8] w> { y = MatMul(x, w) }"
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stands in for the installed Python with a script")


@pytest.fixture
def pull_request(git, example, model, tmp_path):
    """Makes a repository with a broken model on main. The result merges a change and runs the Action on it."""
    model(WEIGHTED, "origin/apart.onnx", external_weights=True)
    shutil.copy(example("unsupported"), "origin/old.onnx")
    for step in (["init"], ["add", "."], ["commit", "-m", "Base"], ["switch", "-c", "topic"]):
        git(*step, cwd="origin")
    python = tmp_path / "temp/compatlint/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)

    def run(event=None, **inputs):
        for step in (
            ["add", "."],
            ["commit", "-m", "Change"],
            ["switch", "-c", "merge", "main"],
            ["merge", "--no-ff", "topic"],
        ):
            git(*step, cwd="origin")
        base, head = git("rev-parse", "main", "topic", cwd="origin").split()
        git("clone", "--depth=1", (tmp_path / "origin").as_uri(), "work")
        event = {"pull_request": {"base": {"sha": base}, "head": {"sha": head}}} if event is None else event
        Path("event.json").write_text(json.dumps(event))
        given = {name: spec["default"] for name, spec in ACTION["inputs"].items()} | {
            "targets": "opencv@4.10",
            **inputs,
        }
        step = ACTION["runs"]["steps"][-1]
        variables = {k: given[v.split(".")[1].strip(" }")] for k, v in step["env"].items() if "inputs." in v}
        files = {"RUNNER_TEMP": "temp", "GITHUB_WORKSPACE": "work", "GITHUB_EVENT_PATH": "event.json",
                 "GITHUB_OUTPUT": "outputs", "GITHUB_STEP_SUMMARY": "summary"}  # fmt: skip
        variables |= {name: str(tmp_path / file) for name, file in files.items()}
        done = subprocess.run(
            ["bash", "-ec", step["run"]], cwd="work", env=os.environ | variables, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr, done.stderr
        outputs = dict(line.split("=", 1) for line in Path("outputs").read_text().splitlines())
        assert set(outputs) == set(ACTION["outputs"])
        checked = [result["model"] for result in json.loads(Path(outputs["report"]).read_text())["results"]]
        return SimpleNamespace(status=done.returncode, log=done.stdout, outputs=outputs, checked=checked)

    return run


def test_only_changed_models_are_checked_and_annotated(pull_request, example):
    shutil.copy(example("silently-wrong"), "origin/--fix, 1.onnx")
    Path("origin/compatlint").mkdir()
    Path("origin/compatlint/__init__.py").write_text("raise SystemExit('code from the pull request ran')")
    run = pull_request(sarif="out.sarif")
    assert (run.status, run.checked) == (1, ["--fix, 1.onnx"])
    assert (run.outputs["verdict"], run.outputs["errors"]) == ("incompatible", "2")
    assert run.log.count("::error file=--fix%2C 1.onnx,line=1,") == 2
    assert "| `opencv@4.10` |" in Path("summary").read_text()
    assert len(json.loads(Path("work/out.sarif").read_text())["runs"][0]["results"]) == 2


def test_a_changed_weights_file_selects_its_model(pull_request):
    Path("origin/apart.onnx.data").write_bytes(bytes(256))
    assert pull_request().checked == ["apart.onnx"]


def test_a_change_to_no_model_passes(pull_request):
    Path("origin/notes.txt").write_text("text")
    run = pull_request()
    assert (run.status, run.checked, run.outputs["verdict"]) == (0, [], "compatible")


@pytest.mark.parametrize(
    ("file", "settings"), [("compatlint.toml", {}), ("a", {"changed-only": "false"}), ("a", {"event": {}})]
)
def test_every_model_is_checked_when_any_could_be_affected(file, settings, pull_request):
    Path("origin", file).write_text("timeout = 60")
    assert pull_request(**settings).checked == ["apart.onnx", "old.onnx"]


def test_lfs_pointers_are_fetched(pull_request, program, git, example, monkeypatch):
    program("git-lfs")
    git("lfs", "install", "--skip-repo")
    git("lfs", "track", "big*", cwd="origin")
    shutil.copy(example("clean"), "origin/big, 1.onnx")
    git("add", ".", cwd="origin")
    assert git("show", ":big, 1.onnx", cwd="origin").startswith("version https://git-lfs")
    git("config", "--global", "filter.lfs.process", "git-lfs filter-process --skip")
    run = pull_request()
    assert (run.status, run.checked) == (0, ["big, 1.onnx"])


def test_the_example_workflow_fits_the_action(program, git):
    workflow = (ROOT / "docs/examples/workflow.yml").read_text().replace("OWNER/compatlint@main", "./")
    Path(".github/workflows").mkdir(parents=True)
    Path(".github/workflows/models.yml").write_text(workflow)
    shutil.copy(ROOT / "action.yml", ".")
    git("init")
    done = subprocess.run([program("actionlint")], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_no_expression_is_pasted_into_a_script():
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])
