"""Finding, installing and losing runtimes."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

# Neither the reference, which loops for ever, nor the stalling OpenCV finishes it.
ENDLESS = """(float[1] x) => (float[1] y) <int64 n = {4611686018427387904}, bool go = {1}> {
    [stall_in_load] y = Loop(n, go, x) <body = step (int64 i, bool c, float[1] a) => (bool d, float[1] b) {
        d = Identity(c) b = Neg(a) }> }"""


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


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_run_leaves_nothing_behind(name, model, tmp_path, stalling, wait_until):
    (scratch := tmp_path / "scratch").mkdir()
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    arguments = model(ENDLESS), "-t", "opencv@5.1", "--python", stalling.python, "--no-rules"
    run = start(*arguments, env=os.environ | {"TMPDIR": str(scratch)}, preexec_fn=restore)
    wait_until(stalling.take_stalled)
    workers = psutil.Process(run.pid).children(recursive=True)
    (reference,) = [worker for worker in workers if worker.cmdline()[-1] == "onnxruntime"]
    wait_until(lambda: reference.cpu_times().user > 1)
    run.send_signal(getattr(signal, name))
    assert run.communicate(timeout=30)[1] == ""
    wait_until(lambda: all(map(is_gone, workers)))
    if name != "SIGKILL":
        assert run.returncode == 128 + getattr(signal, name)
        assert not list(scratch.glob("compatlint-*"))


def test_a_killed_probe_is_a_result_and_the_next_model_is_checked(model, example, stalling, wait_until):
    """The probe is killed every time that it runs the model, as it would be if the model needed too much memory."""
    paths = model(stalling.graph), example("clean")
    run = start(*paths, "-t", "opencv@5.1", "--python", stalling.python, "--format=json=report.json")

    def kill_until_finished():
        if process := stalling.take_stalled():
            (process.parent() if sys.platform == "linux" else process).kill()  # the worker, not only its forked child
        return run.poll() is not None

    wait_until(kill_until_finished)
    killed, clean = json.loads(Path("report.json").read_text())["results"]
    assert (killed["verdict"], clean["verdict"]) == ("incompatible", "compatible")
    (finding,) = killed["findings"]
    assert (finding["effect"], finding["status"]) == ("crash", "confirmed")
    assert "SIGKILL" in finding["observed"]


def test_a_hang_is_a_result(model, check, stalling):
    (finding,) = check(model(stalling.graph), "opencv@5.1", python=stalling.python, timeout=0.5).errors
    assert (finding.effect, finding.status) == ("timeout", "confirmed")
