import inspect
import shutil
import subprocess
import sys

import pytest

import compatlint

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
        (["--dim", "N=0"], "not a size"),
        (["--shape", "1x3x8x8"], "has no name"),
        (["--shape", "imgae:1x3x8x8"], "Did you mean 'image'"),
        (["--format", "jsno"], "Did you mean 'json'"),
        (["--format", "text", "--format", "sarif"], "only one format"),
        (["-o", "out.onnx"], "go with --fix"),
        (["--inputs", "absent.npz"], "absent.npz"),
        (["--rules", "absent"], "not a folder"),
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


def test_rules_and_explain(cli):
    listing = cli("rules", "opencv@5.1").stdout
    assert "opencv/gelu-half-inside" in listing
    assert "opencv/pool-dilations" not in listing
    assert "pool-to-slices: Pools one axis" in cli("explain", "opencv/pool-dilations").stdout
    assert "Did you mean" in cli("explain", "opencv/pool-dilation").stderr


def test_the_public_surface_is_deliberate():
    assert compatlint.__all__ == [
        "CompatlintError", "Finding", "Fixed", "NodeRef", "Result", "SourceLine", "UsageError", "check", "fix",
    ]  # fmt: skip
    assert list(inspect.signature(compatlint.fix).parameters) == [
        "model",
        "targets",
        "output",
        "in_place",
        "in_memory",
        "unsafe",
        "settings",
    ]
    with pytest.raises(TypeError, match="Did you mean 'probe'"):
        compatlint.check("m.onnx", "opencv", prob="never")


def test_a_wheel_installed_elsewhere_does_the_main_job(checkout, example, tmp_path):
    subprocess.run([sys.executable, "-m", "uv", "pip", "install", "-q", "--no-deps", "--python", sys.executable,
                    "--target", "site", f"compatlint @ git+{checkout.as_uri()}"], check=True)  # fmt: skip
    script = "import sys; sys.path.insert(0, 'site'); import compatlint as c; "
    script += "print(c.__file__, c.check(sys.argv[1], 'opencv@4.10')[0].findings)"
    output = subprocess.check_output([sys.executable, "-c", script, example("unsupported")], text=True)
    assert output.startswith(str(tmp_path / "site"))
    assert "rule='opencv/unsupported-operator', severity='error', effect='load', status='confirmed'" in output
