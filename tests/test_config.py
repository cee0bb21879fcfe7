import shutil
from pathlib import Path

import pytest

from compatlint.config import read_config

BASE = 'targets = ["opencv@4.10"]\nprobe = "never"\n'


@pytest.fixture
def lint(example, cli):
    """Checks a project with the given config. Gives the process, with its results by model."""
    for name, place in (("silently-wrong", "models/wrong.onnx"), ("dynamic-batch", "models/old/batch.onnx")):
        Path(place).parent.mkdir(exist_ok=True)
        shutil.copy(example(name), place)

    def run(config, *flags, name="compatlint.toml", encoding="utf-8"):
        Path(name).write_bytes(config.encode(encoding))
        done = cli("models", "--format", "json", *flags)
        done.by_model = {Path(result["model"]).stem: result for result in done.results or ()}
        return done

    return run


@pytest.mark.parametrize(
    ("name", "config"),
    [
        ("pyproject.toml", f"[tool.compatlint]\n{BASE}"),
        (
            "compatlint.toml",
            '\ufeff# Modèles\r\nTargets = [" OpenCV @ 4.10 "]  \r\nprobe = "Never "\r\nfail_on = "ERROR"\r\n',
        ),
    ],
)
def test_a_config_as_people_save_it_gives_the_same_result(name, config, lint):
    saved = lint(config, name=name)
    # The steps name the config file.
    assert [r | {"next": []} for r in saved.results] == [r | {"next": []} for r in lint(BASE).results]
    assert saved.returncode == 1


def test_excludes_overrides_and_flags(lint):
    assert list(lint(BASE + 'exclude = ["old"]').by_model) == ["wrong"]
    config = BASE + '[[override]]\npaths = ["models/old/**"]\ndims = {N = 1}\ntargets = ["opencv@4.6"]'
    assert [(r["target"], r["verdict"]) for r in lint(config).results] == [
        ("opencv@4.10", "incompatible"),
        ("opencv@4.6", "compatible"),
    ]
    flagged = lint(config, "--dim", "N=2", "-t", "opencv@4.8").by_model["batch"]
    assert (flagged["target"], flagged["verdict"]) == ("opencv@4.8", "incompatible")


def test_a_budget_can_be_set_for_all_models_and_for_some():
    Path("compatlint.toml").write_text('budget = 60\n[[override]]\npaths = ["large"]\nbudget = 900')
    config = read_config(Path("compatlint.toml"))
    cases = [("m.onnx", {}), ("large/m.onnx", {}), ("large/m.onnx", {"budget": 5})]
    assert [config.options_for(Path(model), flags).budget for model, flags in cases] == [60, 900, 5]


def test_an_override_can_cut_a_model_short():
    Path("compatlint.toml").write_text('[[override]]\npaths = ["yolo*"]\noutputs = ["Boxes"]')
    config = read_config(Path("compatlint.toml"))
    assert [config.options_for(Path(model), {}).outputs for model in ("yolo.onnx", "m.onnx")] == [("Boxes",), ()]


def test_an_ignore_accepts_only_what_it_names(lint):
    config = BASE + 'exclude = ["old"]\n[[ignore]]\nrule = "opencv/pool-*"\nreason = "Never used."\n'
    config += '[[ignore]]\nrule = "opencv/hardswish-fusion"\nreason = "Patched."\nnode = '
    assert lint(config + '"other"').returncode == 1
    done = lint(config + '"gate"')
    assert (done.returncode, [f["suppressed"] for f in done.results[0]["findings"]]) == (0, ["Never used.", "Patched."])


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ('target = ["opencv"]', "Did you mean 'targets'"),
        ('targets = ["opnecv"]', "Did you mean 'opencv'"),
        ('targets = "opencv"', "targets: expected"),
        (BASE + '[[ignore]]\nrule = "opencv/pool-dilation"\nreason = "r"', "Did you mean 'opencv/pool-dilations'"),
        (BASE + '[[ignore]]\nrule = "opencv/pool-dilations"', "reason"),
        (BASE + '[[ignore]]\nrule = "opencv/pool-dilations"\nreason = " "', "reason: must not be empty"),
        (BASE + 'ignore = ["opencv/pool-dilations"]', "with a `rule` and a `reason`"),
        (BASE + 'python = "./run-me"', "cannot name code to run"),
        (BASE + '[[override]]\npaths = ["*"]\nplugins = ["x.so"]', "unknown key 'plugins'"),
        (BASE + "format = 2", "upgrade"),
        (BASE + 'format = "1"', "the whole number 1, without quotes"),
        pytest.param(BASE + "timeout = " + "9" * 5000, "too many digits", id="long number"),
        pytest.param(BASE + f"dims = {{N = 0x{'f' * 5000}}}", "dims: a number has too many digits", id="long hex"),
        ("targets = [", "not valid TOML"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(config, words, lint):
    done = lint(config)
    assert done.returncode == 2
    assert "compatlint.toml: " in done.stderr
    assert words in done.stderr


@pytest.mark.parametrize("paths", ['["models"]', '["./models/**/*.onnx"]', "['models/*']", "['models\\old', 'models']"])
def test_with_paths_a_bare_command_works_from_any_folder(paths, lint, cli):
    lint(BASE + f"paths = {paths}")
    Path("models/notes.txt").touch()
    assert "Checked 2 models" in cli().stdout
    found = [Path("models/old", result["model"]) for result in cli("--format", "json", cwd="models/old").results]
    assert sorted(model.name for model in found if model.exists()) == ["batch.onnx", "wrong.onnx"]


def test_with_nothing_to_check_there_is_no_pass(cli):
    assert (cli().returncode, "Examples:" in cli().stderr) == (2, True)
    assert "list `paths`" in cli("-t", "opencv").stderr
    Path("compatlint.toml").write_text(BASE + 'paths = ["*.onnx"]')
    assert (cli().returncode, "no such file" in cli().stdout) == (2, True)


def test_utf_16_is_named(lint):
    assert "not UTF-8" in lint(BASE, encoding="utf-16").stderr


def test_a_baseline_fails_only_on_new_findings(lint, example, cli):
    config = BASE + 'baseline = "known.json"'
    assert lint(config).returncode == 2
    assert lint(config, "--write-baseline").returncode == 0
    assert cli(".", cwd="models/old").returncode == 0
    assert cli("models/wrong.onnx", "--write-baseline").returncode == 0
    assert lint(config).returncode == 0, "writing for one model must keep the entries of the others"
    shutil.copy(example("unsupported"), "models/wrong.onnx")
    done = lint(config)
    assert done.returncode == 1
    assert "no longer occur" in done.by_model["wrong"]["notes"][0]
