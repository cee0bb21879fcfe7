"""A config can arrive in a pull request, so its paths may be read anywhere but written only inside the project."""

import shutil
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
ARTIFACT = '[[artifact]]\nsource = "%s"\npath = "%s"'


@pytest.fixture
def configured(example, tmp_path, monkeypatch):
    """Enters a repository that has links to a folder beside it. The result writes the config."""
    for folder in ("project/.git", "outside"):
        Path(folder).mkdir(parents=True)
    for file in ("project/m.onnx", "outside/m.onnx"):
        shutil.copy(example("silently-wrong"), file)
    Path("outside/known.json").write_text('{"format": 1, "findings": []}')
    for link, place in (("link", ""), ("linked.onnx", "/m.onnx"), ("linked.json", "/known.json")):
        Path("project", link).symlink_to(f"../outside{place}")
    monkeypatch.chdir("project")
    before = {file: file.read_bytes() for file in (tmp_path / "outside").iterdir()}
    yield lambda keys: Path("compatlint.toml").write_text(f'targets = ["opencv@4.10"]\nprobe = "never"\n{keys}')
    assert {file: file.read_bytes() for file in (tmp_path / "outside").iterdir()} == before


@pytest.mark.parametrize(
    ("keys", "arguments"),
    [
        ('paths = ["../outside"]', ["--fix"]),
        ('paths = ["../outside/*.onnx"]', ["--fix", "--in-place"]),
        ('paths = ["link/m.onnx"]', ["--fix", "--in-place"]),
        ('paths = ["linked.onnx"]', ["--fix", "--in-place"]),
        ('baseline = "../outside/known.json"', ["m.onnx", "--write-baseline"]),
        ('baseline = "link/new.json"', ["m.onnx", "--write-baseline"]),
        ('baseline = "linked.json"', ["m.onnx", "--write-baseline"]),
        (ARTIFACT % ("m.onnx", "../outside/new.onnx"), ["--fix"]),
        (ARTIFACT % ("m.onnx", "link/{target}.onnx"), ["--fix"]),
        (ARTIFACT % ("m.onnx", "linked.onnx"), ["m.onnx", "--fix"]),
        ('baseline = ".git/hooks/pre-commit"', ["m.onnx", "--write-baseline"]),
    ],
)
def test_nothing_is_written_outside(keys, arguments, configured, invoke):
    configured(keys)
    run = invoke(*arguments)
    assert (run.status, "outside the project" in run.stderr) == (2, True)


def test_files_outside_are_read(configured, invoke):
    configured('baseline = "../outside/known.json"\n' + ARTIFACT % ("../outside/m.onnx", "ship.onnx"))
    assert invoke("--fix").status == invoke().status == 0


@pytest.mark.parametrize("arguments", [[], ["--write-baseline"]])
def test_a_device_is_no_baseline(arguments, configured, invoke):
    configured('baseline = "/dev/zero"')
    run = invoke("m.onnx", *arguments)
    assert (run.status, "/dev/zero" in run.stderr) == (2, True)
