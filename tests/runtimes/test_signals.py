"""A request to stop is never a fault of the model, whichever process it reaches first."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds the runtime's forked child")
# Enough work for the runtime to be caught at it.
SLOW = "(float[1,8,256,256] x) => (y) <float[8,8,21,21] w> { y = Conv<kernel_shape=[21,21]>(x, w) }"


@pytest.fixture
def busy(model, tmp_path):
    """Starts a run, and freezes OpenCV's child at its work. Gives the run and all its descendants, that child last."""
    (tmp_path / "scratch").mkdir()
    runs = []

    def start(*arguments, number, handler=signal.SIG_DFL, **variables):
        model(SLOW, "a.onnx")
        run = subprocess.Popen(
            [sys.executable, "-m", *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | dict.fromkeys(("TMPDIR", "RUNNER_TEMP"), str(tmp_path / "scratch")) | variables,
            preexec_fn=partial(signal.signal, number, handler),
            start_new_session=True,
        )
        runs.append(run)
        while run.poll() is None:
            family = psutil.Process(run.pid).children(recursive=True)
            if forked := [each for each in family if freeze_if_opencv(each, run)]:
                return run, [*family, forked[0]]
            time.sleep(0.01)
        pytest.fail(str(run.communicate()))

    yield start
    for run in runs:
        run.terminate()
        run.wait()


def freeze_if_opencv(process, run):
    try:
        if process.ppid() == run.pid or process.cmdline()[-1:] != ["cv2"]:
            return False
        process.suspend()
        while process.status() not in (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE):
            time.sleep(0.01)
        return process.status() == psutil.STATUS_STOPPED
    except psutil.NoSuchProcess:
        return False


def assert_nothing_is_left(family, scratch):
    alive = psutil.wait_procs(family, timeout=0.5)[1]
    assert [each for each in alive if each.is_running() and each.status() != psutil.STATUS_ZOMBIE] == []
    assert list(scratch.glob("compatlint*")) == []


@pytest.mark.parametrize(("name", "jobs"), [("SIGHUP", 1), ("SIGTERM", 2)])
def test_a_signal_to_every_process_ends_the_run_quietly(name, jobs, busy, model, tmp_path):
    number = getattr(signal, name)
    arguments = "a.onnx", model(SLOW, "b.onnx"), "-t", "opencv@5.1", f"-j{jobs}", "--format=json=report.json"
    run, family = busy("compatlint", *arguments, number=number)
    family[-1].send_signal(number)
    family[-1].resume()
    for _ in range(2):  # as `timeout` does
        os.killpg(run.pid, number)
    assert (run.communicate(timeout=30), run.returncode) == (("", ""), 128 + number)
    assert not (tmp_path / "report.json").exists()
    assert_nothing_is_left(family, tmp_path / "scratch")


@pytest.mark.parametrize(("name", "whom"), [("SIGTERM", "child"), ("SIGHUP", "worker"), ("SIGINT", "child")])
def test_a_runtime_that_is_told_to_stop_leaves_its_model_unknown(name, whom, busy, example):
    number = getattr(signal, name)
    run, family = busy("compatlint", "a.onnx", example("clean"), "-t", "opencv@5.1", "--format=json", number=number)
    (family[-1] if whom == "child" else family[-1].parent()).send_signal(number)
    with suppress(psutil.NoSuchProcess):
        family[-1].resume()
    first, second = json.loads(run.communicate(timeout=120)[0])["results"]
    assert (first["verdict"], first["findings"], second["verdict"], run.returncode) == ("unknown", [], "compatible", 2)
    assert f"stopped from outside, by {name}" in first["error"]


def test_the_action_cleans_up_too(busy, tmp_path):
    run, family = busy("compatlint.action", number=signal.SIGTERM, INPUT_TARGETS="opencv@5.1", GITHUB_EVENT_PATH="")
    run.terminate()
    assert (run.communicate(timeout=30), run.returncode) == (("", ""), 128 + signal.SIGTERM)
    assert_nothing_is_left(family, tmp_path / "scratch")


def test_nohup_is_respected(busy):
    run, _ = busy("compatlint", "a.onnx", "-t", "opencv@5.1", number=signal.SIGHUP, handler=signal.SIG_IGN)
    run.send_signal(signal.SIGHUP)
    run.terminate()
    assert run.wait(30) == 128 + signal.SIGTERM
