"""The protocol, with a real serve.py and a probe whose faults are chosen, here and over ssh."""

import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from compatlint.budget import Budget, OutOfTimeError
from compatlint.errors import RuntimeUnavailableError
from compatlint.resources import BACKENDS
from compatlint.runtimes import selftest
from compatlint.runtimes.remote import Host
from compatlint.runtimes.worker import Probe, RuntimeAbsentError, Worker
from compatlint.scratch import Scratch

# It knows the self-test's answer, and at each stage does what the request's settings say.
PROBE = f"""
import os, signal, time
import numpy as np

class SetupError(Exception):
    pass

def fail(error):
    raise error

def stage(name, request, result=None):
    return eval(request["settings"].get(name, "result"))

def start(module):
    return {{"version": "1.0", "device": "paper"}}

def load(request):
    stage("load", request)

def build(handle, request):
    stage("build", request)

def describe(handle, request):
    return [str(request["execute"])]

def run(handle, feeds, request):
    return [stage("run", request, np.load({str(selftest.DEFAULT_FOLDER / "y.npy")!r}))]
"""


@pytest.fixture(params=["here", "over ssh"])
def new_worker(request, tmp_path):
    """Its keywords are what goes wrong in the self-test."""
    (tmp_path / "probe.py").write_text(PROBE)
    place = [Host("board", [Path(sys.executable)])] if request.param != "here" else []
    if place:
        request.getfixturevalue("board")

    def new(module="numpy", **faults):
        probe = Probe(
            title="It", script=tmp_path / "probe.py", module=module, settings=faults, compile_limits={"build": 0}
        )
        worker = Worker(Path(sys.executable), probe, *(host.channel for host in place))
        request.addfinalizer(worker.close)
        return worker

    yield new
    for host in place:
        host.close()


def ask(worker, timeout=60, path=None, **faults):
    with closing(Scratch()) as scratch:
        request = selftest.request(selftest.DEFAULT_FOLDER, scratch) | {"self_test": False, "settings": faults}
        return worker.ask(request | {"model": str(path or request["model"])}, timeout, Budget())


def test_what_the_model_does_is_a_result(new_worker):
    worker = new_worker()
    for stage, deed, effect, message in [
        ("load", "fail(ValueError('no such layer'))", "load", "no such layer"),
        ("load", "fail(type('E', (Exception,), dict(is_crash=True))('last words'))", "crash", "last words"),
        ("build", "os.kill(os.getpid(), signal.SIGSEGV)", "crash", "killed by SIGSEGV while building"),
        ("run", "os._exit(255)", "crash", "exited with status 255 while running"),
        ("run", "time.sleep(99)", "timeout", "no answer in 1 s while running"),
    ]:
        failure = ask(worker, 1 if effect == "timeout" else 60, **{stage: deed}).failure
        assert (failure.stage, failure.effect, failure.message) == (stage, effect, message)
    assert not ask(worker).failure


def test_what_the_setup_does_is_no_result(new_worker):
    worker = new_worker()
    for error in ("SetupError('no driver')", "ImportError('no driver')", "OSError(28, 'no driver')"):
        with pytest.raises(RuntimeUnavailableError, match="no driver"):
            ask(worker, run=f"fail({error})")
    with pytest.raises(OutOfTimeError, match="still compiling"):
        ask(worker, 1, build="time.sleep(99)")
    assert not ask(worker).failure
    with pytest.raises(RuntimeAbsentError):
        new_worker("no_such_runtime").version()


@pytest.mark.parametrize("fault", [{"build": "1/0"}, {"run": "result * 0"}, {"run": "None"}], ids=str)
def test_a_worker_that_fails_the_self_test_answers_nothing(fault, new_worker):
    worker = new_worker(**fault)
    for _ in range(2):
        with pytest.raises(RuntimeUnavailableError, match="failed its self-test"):
            ask(worker)


@pytest.mark.parametrize(("deed", "why"), [("fail(SetupError('no GPU'))", "no GPU"), ("os.abort()", "SIGABRT")])
def test_a_worker_that_only_builds_says_why_and_is_not_asked_to_run(deed, why, new_worker):
    worker = new_worker(run=deed)
    about, reply = worker.about(Budget()), ask(worker, run=deed)
    assert not about.executes
    assert why in about.caveat
    assert (reply.failure, reply.outputs, reply.notes) == (None, [], ["False"])


def test_another_version_of_the_protocol_is_refused(monkeypatch):
    monkeypatch.setattr("compatlint.runtimes.worker.PROTOCOL", 2)
    with pytest.raises(RuntimeUnavailableError, match="speaks protocol 1"):
        Worker(
            Path(sys.executable), Probe(title="It", script=BACKENDS / "reference.py", module="onnxruntime")
        ).version()


def test_the_self_test_can_tell_a_runtime_that_does_nothing():
    x, y = (np.load(selftest.DEFAULT_FOLDER / f"{name}.npy") for name in "xy")
    assert not np.allclose(np.maximum(x, 0), y, atol=0.1)
    assert np.array_equal(y, y.astype(np.float16))


def test_a_kill_counts_only_if_it_happens_again(new_worker, tmp_path):
    worker, kill = new_worker(), "os.kill(os.getpid(), signal.SIGKILL)"
    (marker := tmp_path / "once").touch()
    once = f"(os.remove({str(marker)!r}), {kill}) if os.path.exists({str(marker)!r}) else result"
    reply = ask(worker, run=once)
    assert (marker.exists(), reply.failure, len(reply.outputs)) == (False, None, 1)
    assert ask(worker, run=kill).failure.effect == "crash"


@pytest.mark.parametrize("stage", ["load", "run"])
def test_a_large_model_that_is_slow_to_load_is_no_hang(stage, new_worker, model):
    chain = " ".join(f"v{k + 1} = Neg(v{k})" for k in range(50))
    with pytest.raises(OutOfTimeError, match="still loading this large model"):
        ask(new_worker(), 1, model(f"(float[1] v0) => (v50) {{ {chain} }}"), **{stage: "time.sleep(99)"})
