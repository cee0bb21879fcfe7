import shutil
import subprocess
import sys

import pytest

from compatlint.cli import run
from compatlint.pipeline import single

DILATED = "(float[1,4,8,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(x) }"

RULES_ONLY = ("-t", "opencv@4.10", "--probe", "never")


@pytest.mark.parametrize("flag", ["--version", "--help"])
def test_help_and_version_import_nothing_heavy(flag):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "compatlint", flag], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "click" in imported) == (0, True)
    assert not imported & {"onnx", "numpy"}


@pytest.mark.parametrize(
    ("names", "flags", "status"),
    [
        (["clean"], [], 0),
        (["clean", "unsupported"], [], 1),
        (["unsupported"], ["--fail-on", "never"], 0),
        (["unsupported", "absent"], [], 2),
        (["clean"], ["-t", "barracuda", "--fail-on", "note"], 1),
        (["clean"], ["-t", "barracuda", "--probe", "always"], 2),
    ],
)
def test_exit_status(names, flags, status, example, cli):
    assert cli(*map(example, names), *RULES_ONLY, *flags).returncode == status


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--dim", "n=1"], "Did you mean 'N'"),
        (["--dim", "N=4..1"], "not a size"),
        (["--shape", "1x3x8x8"], "has no name"),
        (["--shape", "imgae:1x3x8x8"], "Did you mean 'image'"),
        (["--format", "jsno"], "Did you mean 'json'"),
        (["--format", "text", "--format", "sarif"], "only one format"),
        (["-o", "out.onnx"], "go with --fix"),
        (["--inputs", "absent.npz"], "absent.npz"),
        (["--rules", "absent"], "not a folder"),
        (["-t", "unity"], "barracuda or sentis"),
        (["--no-rules"], "nothing to check with"),
    ],
)
def test_a_wrong_option_is_explained(flags, words, example, cli):
    done = cli(example("dynamic-batch"), *RULES_ONLY, *flags)
    assert done.returncode == 2
    assert words in done.stderr + done.stdout


def test_an_input_name_may_hold_a_colon(model, cli):
    path = model('(float[N,4] "x:0") => (y) { y = Relu("x:0") }')
    assert cli(path, *RULES_ONLY, "--shape", "x:0:3x4", "--format", "json").results[0]["shapes"] == [{"x:0": [3, 4]}]


def test_folders_are_searched_in_order_on_several_jobs(example, cli, tmp_path):
    names = [f"models/{k}/m.onnx" for k in range(8)] + ["models/Z.ONNX"]
    for index, name in enumerate([*names, "models/.venv/m.onnx"]):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(example("unsupported" if index == 3 else "clean"), name)
    results = cli("models", "-t", "opencv@4.10", "--jobs", "2", "--format", "json").results
    assert [r["model"].replace("\\", "/") for r in results] == [names[-1], *names[:-1]]
    assert [index for index, r in enumerate(results) if r["verdict"] != "compatible"] == [4]


def test_a_mistake_of_ours_costs_one_model(model, example, monkeypatch, capsys):
    real = single.plan_and_validate
    monkeypatch.setattr(single, "plan_and_validate", lambda m, *rest: 1 / 0 if "bad" in m.path.name else real(m, *rest))
    status = run(
        [str(model(DILATED, "bad.onnx")), str(example("clean")), "-t", "opencv@4.10", "--probe", "never", "--fix"]
    )
    report = " ".join(capsys.readouterr().out.split())
    assert (status, "compatlint itself failed" in report, "1 with no known problems" in report) == (2, True, True)
