import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

import compatlint
import compatlint.cli
from compatlint.pipeline.examples import build_example, save_example
from compatlint.progress import silent
from compatlint.runtimes import store
from compatlint.runtimes.pool import Pool
from compatlint.targets import parse_targets

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all-runtimes", action="store_true", help="test rules on every release, not only on a few")
    parser.addoption("--tensorrt-rtx", action="store_true", help="install TensorRT-RTX, accepting NVIDIA's licence")
    parser.addoption("--strict-tools", action="store_true", help="fail without a program that pip cannot install")


@pytest.fixture(autouse=True)
def neutral_surroundings(monkeypatch, tmp_path):
    for name in ("GITHUB_WORKSPACE", "NO_COLOR", "FORCE_COLOR", "VIRTUAL_ENV", "CONDA_PREFIX", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def licensed_runtimes_on_request_only(request, monkeypatch):
    """A TensorRT-RTX in the user's cache would otherwise give second opinions that some machines lack."""
    if not {"rtx", "release"} & set(request.fixturenames):  # a test of a release asks for `rtx` if it needs to
        find = store.installed_python
        monkeypatch.setattr(store, "installed_python", lambda b, release: None if b.licence else find(b, release))


@pytest.fixture(scope="session")
def pool():
    shared = Pool(silent)
    yield shared
    shared.close()


@pytest.fixture(scope="session")
def rtx(request):
    """The name of the target. It is proprietary, so it is installed and used only on request."""
    if not request.config.getoption("--tensorrt-rtx"):
        pytest.skip("needs --tensorrt-rtx, which accepts NVIDIA's licence")
    (target,) = parse_targets(["tensorrt-rtx@1.7"])
    store.install(target.backend, target.release, silent)
    return target.name


@pytest.fixture(scope="session")
def saturating_processor():
    described = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    if "avx2" not in described or "vnni" in described:
        pytest.skip("8-bit products overflow only on x86 processors without VNNI")


@pytest.fixture
def model(tmp_path):
    """Saves a graph in ONNX's text syntax, and returns its path."""

    def save(graph, name="model.onnx", opset=13, **storage):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        proto = build_example(graph, opset) if isinstance(graph, str) else graph
        return save_example(proto, tmp_path / name, **storage)

    return save


@pytest.fixture
def example():
    """The path of a model in `models/`."""
    return lambda name: ROOT / "models" / f"{name}.onnx"


@pytest.fixture
def check():
    """One result. A runtime that cannot be had fails the test, since the probe is required."""
    return lambda path, target="opencv@4.10", **settings: compatlint.check(
        path, target, **{"probe": "always", **settings}
    )[0]


@pytest.fixture
def cli():
    """Runs the command in a process of its own. With `--format json`, `results` holds the parsed report."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "compatlint", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
        assert "Traceback" not in done.stderr, done.stderr
        done.results = (
            json.loads(done.stdout)["results"] if "json" in arguments and done.stdout.startswith("{") else None
        )
        return done

    return run


@pytest.fixture
def invoke(capsys):
    """Runs the command in this process, and gives its status and JSON report. `follow` carries out a next step."""

    def run(*arguments):
        status = compatlint.cli.run([*map(str, arguments), "--format=json"])
        stdout, stderr = capsys.readouterr()
        return SimpleNamespace(status=status, stderr=stderr, **json.loads(stdout or "{}"))

    run.follow = lambda step: run(*shlex.split(step["command"])[1:])
    return run


@pytest.fixture
def program(request):
    """Finds a program that pip cannot install. Without it the test is skipped, or with --strict-tools fails."""

    def find(*names):
        if found := next(filter(None, map(shutil.which, names)), None):
            return found
        return (pytest.fail if request.config.getoption("--strict-tools") else pytest.skip)(f"needs {names[0]}")

    return find


@pytest.fixture
def git(tmp_path, monkeypatch):
    """Runs git, away from the user's settings."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "init.defaultBranch=main"]
    return lambda *arguments, cwd=".": subprocess.run(
        ["git", *identity, *map(str, arguments)], cwd=cwd, check=True, capture_output=True, text=True
    ).stdout.strip()


@pytest.fixture
def checkout(tmp_path, git):
    """A git repository with the files that make up the package, as they are on disk."""
    folder = tmp_path / "checkout"
    for name in ("compatlint", "rules", "backends"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, folder)
    for step in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        git(*step, cwd=folder)
    return folder
