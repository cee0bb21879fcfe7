"""A request to stop is never a fault of the model, whichever process it reaches first."""

import json
import os
import shlex
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds the runtime's forked child")


@pytest.fixture
def busy(model, tmp_path, stalling, wait_until):
    """Starts a run, and waits until OpenCV's child stalls. Gives the run and all its descendants, that child last."""
    (tmp_path / "scratch").mkdir()
    runs = []

    def start(*arguments, number, handler=signal.SIG_DFL, **variables):
        model(stalling.graph, "a.onnx")
        flag = f"--python={stalling.python}"
        variables["INPUT_ARGS"] = shlex.quote(flag)  # the Action reads no command line
        run = subprocess.Popen(
            [sys.executable, "-m", *arguments, flag],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | dict.fromkeys(("TMPDIR", "RUNNER_TEMP"), str(tmp_path / "scratch")) | variables,
            preexec_fn=partial(signal.signal, number, handler),
            start_new_session=True,
        )
        runs.append(run)
        stalled = wait_until(stalling.take_stalled)
        return run, [*psutil.Process(run.pid).children(recursive=True), stalled]

    yield start
    for run in runs:
        run.terminate()
        run.wait()


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def assert_nothing_is_left(family, scratch, wait_until):
    wait_until(lambda: all(map(is_gone, family)))
    assert list(scratch.glob("compatlint*")) == []


@pytest.mark.parametrize(("name", "jobs"), [("SIGHUP", 1), ("SIGTERM", 2)])
def test_a_signal_to_every_process_ends_the_run_quietly(name, jobs, busy, stalling, model, tmp_path, wait_until):
    number = getattr(signal, name)
    arguments = "a.onnx", model(stalling.graph, "b.onnx"), "-t", "opencv@5.1", f"-j{jobs}", "--format=json=report.json"
    run, family = busy("compatlint", *arguments, number=number)
    family[-1].send_signal(number)
    for _ in range(2):  # as `timeout` does
        os.killpg(run.pid, number)
    assert (run.communicate(timeout=30), run.returncode) == (("", ""), 128 + number)
    assert not (tmp_path / "report.json").exists()
    assert_nothing_is_left(family, tmp_path / "scratch", wait_until)


@pytest.mark.parametrize(("name", "whom"), [("SIGTERM", "child"), ("SIGHUP", "worker"), ("SIGINT", "child")])
def test_a_runtime_that_is_told_to_stop_leaves_its_model_unknown(name, whom, busy, example):
    number = getattr(signal, name)
    run, family = busy("compatlint", "a.onnx", example("clean"), "-t", "opencv@5.1", "--format=json", number=number)
    (family[-1] if whom == "child" else family[-1].parent()).send_signal(number)
    first, second = json.loads(run.communicate(timeout=120)[0])["results"]
    assert (first["verdict"], first["findings"], second["verdict"], run.returncode) == ("unknown", [], "compatible", 2)
    assert f"stopped from outside, by {name}" in first["error"]


def test_the_action_cleans_up_too(busy, tmp_path, wait_until):
    run, family = busy("compatlint.action", number=signal.SIGTERM, INPUT_TARGETS="opencv@5.1", GITHUB_EVENT_PATH="")
    run.terminate()
    assert (run.communicate(timeout=30), run.returncode) == (("", ""), 128 + signal.SIGTERM)
    assert_nothing_is_left(family, tmp_path / "scratch", wait_until)


def test_nohup_is_respected(busy):
    run, _ = busy("compatlint", "a.onnx", "-t", "opencv@5.1", number=signal.SIGHUP, handler=signal.SIG_IGN)
    run.send_signal(signal.SIGHUP)
    run.terminate()
    assert run.wait(30) == 128 + signal.SIGTERM


def test_a_run_that_cannot_handle_the_signal_is_killed(example):
    """The check is stuck in one call of native code, during which Python runs no signal handler."""
    code = """
import itertools
from compatlint import cli
from compatlint.pipeline import single
from compatlint.runtimes import watchdog
watchdog.GRACE_SECONDS = 0.1
single.check_model = lambda *_: any(itertools.chain(map(print, ["stuck"]), itertools.repeat(False)))
cli.main()"""
    command = [sys.executable, "-u", "-c", code, example("clean"), "-t", "opencv@5.1", "--probe=never"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as run:
        try:
            assert run.stdout.readline() == b"stuck\n"
            os.killpg(run.pid, signal.SIGTERM)
            assert run.wait(60) == -signal.SIGKILL
        finally:
            run.kill()
