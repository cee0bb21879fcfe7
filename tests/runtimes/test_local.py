"""Finding, installing and losing runtimes."""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
# Many seconds of work for any runtime.
SLOW = """(float[1,8,512,512] x) => (y) <float[8,8,95,95] w> {
    a = Conv<kernel_shape=[95,95]>(x, w) b = Conv<kernel_shape=[95,95]>(a, w) y = Conv<kernel_shape=[95,95]>(b, w) }"""


def start(*arguments, **options):
    command = [sys.executable, "-m", "compatlint", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    return lambda: monkeypatch.setenv("COMPATLINT_CACHE", str(tmp_path / "cache"))


def test_the_users_interpreter_sets_the_version(example, cli, python_with):
    python = python_with("opencv@4.6")
    (result,) = cli(example("clean"), "-t", "opencv", "--python", python, "--format", "json").results
    assert (result["target"], result["runtime"]) == ("opencv@4.6", "OpenCV 4.6.0")
    mismatch = cli(example("clean"), "-t", "opencv@4.10", "--python", python)
    assert (mismatch.returncode, "has OpenCV 4.6.0" in mismatch.stderr) == (2, True)


def test_the_active_environment_is_used_before_anything_is_installed(
    example, check, monkeypatch, empty_cache, python_with
):
    monkeypatch.setenv("VIRTUAL_ENV", str(python_with("opencv@4.6").parent.parent))
    empty_cache()
    assert check(example("clean"), "opencv@4.6", offline=True).runtime == "OpenCV 4.6.0"


def test_concurrent_runs_install_once_over_an_interrupted_install(example, cli, empty_cache, tmp_path):
    empty_cache()
    (tmp_path / "cache/runtimes/opencv-4.11.0/bin").mkdir(parents=True)
    runs = [start(example("clean"), "-t", "opencv@4.11", "--probe", "always") for _ in range(2)]
    logs = [run.communicate(timeout=600)[1] for run in runs]
    assert [run.returncode for run in runs] == [0, 0], logs
    assert sum("Installing OpenCV 4.11.0" in log for log in logs) == 1
    assert "opencv@4.11.0            installed" in cli("runtimes", "list").stdout
    assert "Removed opencv@4.11.0" in cli("runtimes", "remove", "opencv").stdout
    assert not (tmp_path / "cache/runtimes/opencv-4.11.0").exists()


@pytest.mark.parametrize("obstacle", ["offline", "no index", "no cache"])
def test_without_a_runtime_the_rules_answer_and_say_so(obstacle, example, check, empty_cache, monkeypatch, tmp_path):
    empty_cache()
    if obstacle == "no cache":
        (tmp_path / "cache").write_text("a file is in the way")
    monkeypatch.setenv("UV_OFFLINE", "1")
    result = check(example("unsupported"), "opencv@4.12", probe="auto", offline=obstacle == "offline")
    assert (result.verdict, result.evidence) == ("incompatible", "rules")
    assert result.notes[0].startswith("Checked by rules alone")
    assert check(example("unsupported"), "opencv@4.12", offline=obstacle == "offline").verdict == "unknown"
    assert not (tmp_path / "cache/runtimes/opencv-4.12.0").exists()


def busy_workers(run, wait_until):
    """Waits until the reference and the target are both stuck in the model."""

    def stuck():
        children = psutil.Process(run.pid).children(recursive=True)
        return children if sum(child.cpu_times().user > 1 for child in children) >= 2 else None

    return wait_until(stuck)


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_run_leaves_nothing_behind(name, model, tmp_path, python_with, wait_until):
    python_with("opencv@5.1")
    (scratch := tmp_path / "scratch").mkdir()
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    run = start(model(SLOW), "-t", "opencv@5.1", env=os.environ | {"TMPDIR": str(scratch)}, preexec_fn=restore)
    workers = busy_workers(run, wait_until)
    run.send_signal(getattr(signal, name))
    assert run.communicate(timeout=30)[1] == ""
    wait_until(lambda: all(map(is_gone, workers)))
    if name != "SIGKILL":
        assert run.returncode == 128 + getattr(signal, name)
        assert not list(scratch.glob("compatlint-*"))


@posix_only
def test_a_killed_probe_is_a_result_and_the_next_model_is_checked(model, example, python_with, wait_until):
    python_with("opencv@5.1")
    run = start(model(SLOW), example("clean"), "-t", "opencv@5.1", "--timeout", "6", "--format", "json")
    for worker in busy_workers(run, wait_until):
        worker.kill() if not is_gone(worker) else None
    results = json.loads(run.communicate(timeout=120)[0])["results"]
    assert [result["verdict"] for result in results] == ["incompatible", "compatible"]


def test_a_hang_is_a_result(model, check):
    (finding,) = check(model(SLOW), "opencv@5.1", timeout=0.5).errors
    assert (finding.effect, finding.status) == ("timeout", "confirmed")
