"""The Action's steps, run as action.yml writes them, in a shallow clone with the runner's variables."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from types import SimpleNamespace

import onnx
import pytest
import yaml

from compatlint.resources import cache_folder

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
WEIGHTED = "(float[1,8] x) => (y) <float[8,8] w> { y = MatMul(x, w) }"
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stands in for the installed Python with a script")


@pytest.fixture
def step(tmp_path):
    """Runs a step of action.yml. Gives the process and the step's outputs."""
    python = tmp_path / "temp/compatlint/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\necho "$LD_LIBRARY_PATH" > "$0.libraries"\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    files = {"RUNNER_TEMP": "temp", "GITHUB_WORKSPACE": "work", "GITHUB_EVENT_PATH": "event.json",
             "GITHUB_OUTPUT": "outputs", "GITHUB_STEP_SUMMARY": "summary", "GITHUB_ACTION_PATH": ROOT,
             "COMPATLINT_CACHE": cache_folder()}  # fmt: skip

    def run(name, cwd=".", cache=None, variables=None, **inputs):
        (spec,) = (each for each in ACTION["runs"]["steps"] if each.get("id") == name)
        values = {f"inputs.{key}": inputs.get(key, each["default"]) for key, each in ACTION["inputs"].items()}
        values["steps.python.outputs.python-path"] = "/tools/Python/3.12.1/x64/bin/python"
        variables = {key: values[expression.strip("${ }")] for key, expression in spec["env"].items()} | (
            variables or {}
        )
        variables |= {key: str(tmp_path / file) for key, file in files.items()} | {"RUNNER_OS": "Linux"}
        variables |= {"COMPATLINT_CACHE": str(cache)} if cache else {}
        Path("outputs").write_text("")
        command = ["bash", "-ec", spec["run"]]
        done = subprocess.run(command, cwd=cwd, env=os.environ | variables, capture_output=True, text=True)
        assert "Traceback" not in done.stderr, done.stderr
        return done, dict(line.split("=", 1) for line in Path("outputs").read_text().splitlines())

    return run


@pytest.fixture
def pull_request(step, git, example, model, tmp_path):
    """Makes a repository with a broken model on main. The result merges a change and runs the Action on it."""
    model(WEIGHTED, "origin/apart.onnx", external_weights=True)
    shutil.copy(example("unsupported"), "origin/old.onnx")
    for command in (["init"], ["add", "."], ["commit", "-m", "Base"], ["switch", "-c", "topic"]):
        git(*command, cwd="origin")

    def run(event=None, **inputs):
        for command in (
            ["add", "."],
            ["commit", "-m", "Change"],
            ["switch", "-c", "merge", "main"],
            ["merge", "--no-ff", "topic"],
        ):
            git(*command, cwd="origin")
        base, head = git("rev-parse", "main", "topic", cwd="origin").split()
        git("clone", "--depth=1", (tmp_path / "origin").as_uri(), "work")
        event = {"pull_request": {"base": {"sha": base}, "head": {"sha": head}}} if event is None else event
        Path("event.json").write_text(json.dumps(event))
        done, outputs = step("check", cwd="work", **{"targets": "opencv@4.10", **inputs})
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
    assert alerts() == {"--fix%2C%201.onnx", "apart.onnx", "old.onnx"}
    assert Path("temp/compatlint/bin/python.libraries").read_text().startswith("/tools/Python/3.12.1/x64/lib")


def alerts():
    results = json.loads(Path("work/out.sarif").read_text())["runs"][0]["results"]
    return {result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in results}


def test_a_changed_weights_file_selects_its_model(pull_request):
    Path("origin/apart.onnx.data").write_bytes(bytes(256))
    assert pull_request().checked == ["apart.onnx"]


def test_a_change_to_no_model_passes(pull_request):
    Path("origin/notes.txt").write_text("text")
    run = pull_request(sarif="out.sarif")
    assert (run.status, run.checked, run.outputs["verdict"]) == (0, [], "compatible")
    assert (alerts(), "::error" in run.log) == ({"apart.onnx", "old.onnx"}, False), "the old alerts stay open"


def test_a_model_that_cannot_be_checked_is_an_alert(pull_request):
    Path("origin/old.onnx").write_text("version https://git-lfs.github.com/spec/v1")
    assert (pull_request(sarif="out.sarif", paths="old.onnx").status, alerts()) == (2, {"old.onnx"})


def test_the_configs_paths_are_the_default(pull_request):
    Path("origin/compatlint.toml").write_text('paths = ["apart.onnx"]')
    run = pull_request(probe="never")
    assert (run.checked, run.outputs["evidence"]) == (["apart.onnx"], "rules")


def test_the_cache_is_named_for_the_targets_and_for_what_it_holds(step, tmp_path):
    def names(name, targets):
        return step(name, cache=tmp_path / "cache", targets=targets)[1]

    def after_installing(version):
        (tmp_path / f"cache/runtimes/opencv-{version}/bin").mkdir(parents=True)
        for file in ("complete", "bin/python"):
            (tmp_path / f"cache/runtimes/opencv-{version}" / file).touch()
        return names("after", "opencv@4.6, opencv@4.10")["key"]

    before = names("before", "opencv@4.6, opencv@4.10")
    assert (before["key"], "," in before["prefix"]) == ("", False)
    assert before["prefix"] != names("before", "opencv@4.6")["prefix"]
    keys = {after_installing("4.6.0"), after_installing("4.10.0")}
    assert [key.startswith(before["prefix"]) for key in keys] == [True, True]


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


@pytest.mark.parametrize(("changed", "checked"), [("w.bin", ["sub/m.onnx"]), ("notes.txt", [])])
def test_weights_in_lfs_select_their_model_whatever_their_name(changed, checked, pull_request, program, git):
    program("git-lfs")
    git("lfs", "install", "--skip-repo")
    git("switch", "main", cwd="origin")
    git("lfs", "track", "sub/m.onnx", "*.bin", cwd="origin")
    Path("origin/sub").mkdir()
    proto = onnx.load("origin/apart.onnx")
    onnx.save(proto, "origin/sub/m.onnx", save_as_external_data=True, location="w.bin", size_threshold=0)
    for command in (["add", "."], ["commit", "-m", "Weights"], ["switch", "-C", "topic"]):
        git(*command, cwd="origin")
    Path("origin/sub", changed).write_bytes(b"?" * 256)
    git("config", "--global", "filter.lfs.process", "git-lfs filter-process --skip")
    run = pull_request(targets="opencv@5.1")
    assert (run.status, run.checked) == (0, checked)
    assert Path("work/sub/m.onnx").read_bytes().startswith(b"version") != bool(checked), "fetched only when needed"


def test_from_a_failing_model_to_a_green_check_and_through_retraining(step, git, model, invoke, monkeypatch):
    graph = "(float[1,4,%s] %s) => (y) { y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(%s) }"

    def in_the_checkout(*arguments):
        with monkeypatch.context() as patch:
            patch.chdir("work")
            return invoke(*arguments).status

    def push():
        """Commits everything and runs the Action. Gives its status and the job summary."""
        Path("event.json").write_text(json.dumps({"before": git("rev-parse", "HEAD", cwd="work")}))
        git("add", ".", cwd="work")
        git("commit", "-m", "Change", cwd="work")
        Path("summary").write_text("")
        return step("check", cwd="work", targets="opencv@4.10", probe="always")[0].returncode, Path(
            "summary"
        ).read_text()

    def suggested(language, summary):
        return textwrap.dedent(re.search(rf"```{language}\n(.*?) *```", summary, re.S)[1])

    git("init", "work")
    git("commit", "--allow-empty", "-m", "Start", cwd="work")
    model(graph % ("8,8", "image", "image"), "work/model.onnx")
    status, summary = push()
    assert (status, "opencv/pool-dilations" in summary) == (1, True)

    assert in_the_checkout(*shlex.split(suggested("sh", summary))[1:]) == 0
    Path("work/compatlint.toml").write_text(suggested("toml", summary))
    status, summary = push()
    assert (status, "| `model.fixed.onnx` | `opencv@4.10` | compatible | executed" in summary) == (0, True)

    model(graph % ("16,16", "pixels", "pixels"), "work/model.onnx")
    status, summary = push()
    assert (status, "onnx/stale-artifact" in summary) == (1, True)
    assert "`pixels` was renamed from `image`, and changed from `float32[1,4,8,8]` to `float32[1,4,16,16]`" in summary

    assert in_the_checkout("--fix") == 0
    status, summary = push()
    assert (status, "### Changes in `model.fixed.onnx`" in summary) == (0, True)


def test_a_checkout_that_another_user_owns_is_still_compared_with_its_base(pull_request, example, git, tmp_path):
    shutil.copy(example("clean"), "origin/new.onnx")
    git("config", "--global", "safe.directory", tmp_path / "origin/.git")  # it stands for the server
    run = pull_request(probe="never", variables={"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"})
    assert (run.status, run.checked, "base commit cannot be read" in run.log) == (0, ["new.onnx"], False)


def test_the_workflows_pass_actionlint_and_fit_the_action(program, git):
    shutil.copytree(ROOT / ".github", ".github")
    workflow = (ROOT / "docs/examples/workflow.yml").read_text().replace("OWNER/compatlint@main", "./")
    Path(".github/workflows/models.yml").write_text(workflow)
    shutil.copy(ROOT / "action.yml", ".")
    git("init")
    done = subprocess.run([program("actionlint")], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_no_expression_is_pasted_into_a_script():
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])
