"""--host, through a real ssh and sshd."""

import json
import logging
import re
import signal
import subprocess
import sys
from collections import Counter

import psutil
import pytest

import compatlint
from compatlint.budget import Budget, OutOfTimeError
from compatlint.errors import UsageError
from compatlint.runtimes.remote import Session
from compatlint.runtimes.ssh import Connection

# OpenCV 4.6 gets both poolings wrong.
FAULTY = """(float[2,3,6,6] x) => (y) <float[3,3,1,1] w> {
    a = Conv<kernel_shape=[1,1]>(x, w) b = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(a)
    c = Relu(b) y = MaxPool<kernel_shape=[2,2], dilations=[2,1]>(c) }"""
WEIGHTED = "(float[1,64] x) => (y) <float[64,64] w> { y = MatMul(x, w) }"


def sent(caplog):
    return [record.args for record in caplog.records if record.name == "compatlint.runtimes.remote"]


def test_python_3_6_on_a_host_finds_and_verifies_what_is_found_here(board, python36, model, check, caplog):
    caplog.set_level(logging.DEBUG, "compatlint.runtimes.remote")
    path = model(FAULTY)
    here, there = check(path, "opencv@4.6"), check(path, "opencv@4.6", host="board", python=python36)
    assert [finding.status for finding in there.errors] == ["confirmed"] * 2
    assert all("--host=board" in finding.command for finding in there.errors)
    for finding in here.findings + there.findings:
        finding.command = None
    here.next = there.next = []
    assert there == here
    assert set(Counter(key for _, _, key in sent(caplog)).values()) == {1}
    assert sum(name == "subgraph.onnx" for name, _, _ in sent(caplog)) > 1
    (result,) = compatlint.fix(path, "opencv", host="board", python=python36.parent.parent)
    assert result.fixed.verified
    assert board.is_clean()


def test_weights_travel_once_for_two_runtimes(board, python_with, model, caplog):
    caplog.set_level(logging.DEBUG, "compatlint.runtimes.remote")
    path = model(WEIGHTED, "Zoë's/größer.onnx", external_weights=True)
    targets = ["opencv@4.6", "opencv@5.1"]
    results = compatlint.check(path, targets, host="board", python=map(python_with, targets))
    assert [(r.verdict, r.evidence) for r in results] == [("incompatible", "executed"), ("compatible", "executed")]
    assert [name for name, _, _ in sent(caplog) if "größer" in name] == ["größer.onnx", "größer.onnx.data"]
    assert board.is_clean()


def test_a_host_with_little_room_is_sent_files_again(board, python_with, model, check, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG, "compatlint.runtimes.remote")
    monkeypatch.setattr("compatlint.runtimes.remote.MAX_KEPT_BYTES", 0)
    result = check(model(FAULTY), "opencv@4.6", host="board", python=python_with("opencv@4.6"))
    assert [finding.status for finding in result.errors] == ["confirmed"] * 2
    assert max(Counter(key for _, _, key in sent(caplog)).values()) > 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--host", "stranger"], "--host stranger cannot be used: .*Permission denied"),
        (["--host", "board", "--python", "/no/python"], "/no/python on board cannot run OpenCV: .* does not start"),
        (["--host", "board", "-t", "tensorrt"], "python3 on board cannot run TensorRT: it has no module"),
    ],
)
def test_a_host_that_cannot_be_used_exits_2(arguments, words, board, example, cli):
    run = cli(example("clean"), *arguments, "-t", "opencv")
    assert (run.returncode, run.stdout) == (2, "")
    assert re.search(words, run.stderr)
    assert board.is_clean()


@pytest.mark.parametrize("host", ["", "-V", "me@-V", "board -V", "board;", "$HOME", "board\n"])
def test_a_host_name_is_never_an_option_or_a_command(host, example, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UsageError, match=r"is not \[USER@\]HOST"):
        compatlint.check(example("clean"), "opencv", host=host)


def test_a_config_file_cannot_name_a_host(example, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    (tmp_path / "compatlint.toml").write_text('host = "board"')
    run = cli(example("clean"), "-t", "opencv", "--probe", "never")
    assert run.returncode == 2
    assert "compatlint.toml" in run.stderr


@pytest.fixture
def busy(board, stalling, model, example, wait_until):
    """Starts a check of an endless model and a quick one, and returns when the board has stalled in the first."""
    runs = []

    def start(idle_timeout=90, timeout=120):
        code = "from compatlint import cli; from compatlint.runtimes import ssh; "
        code += f"ssh.IDLE_TIMEOUT = {idle_timeout}; cli.main()"
        paths = model(stalling.graph), example("clean")
        flags = "-topencv", "--host=board", f"--python={stalling.python}", f"--timeout={timeout}", "--format=json"
        restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
        command = [sys.executable, "-c", code, *paths, *flags]
        runs.append(psutil.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=restore))
        wait_until(stalling.take_stalled)
        return runs[-1]

    yield start
    for run in runs:
        if run.poll() is None:
            run.kill()


@pytest.mark.parametrize("end", ["near", "far"])
def test_a_dropped_connection_is_unknown_and_the_next_model_is_checked(end, busy, board, wait_until):
    run = busy()
    near = (child for child in run.children() if child.name() == "ssh")
    far = (process for process in board.processes() if "-B" in process.cmdline())
    next(near if end == "near" else far).kill()
    slow, quick = json.loads(run.communicate(timeout=120)[0])["results"]
    assert (slow["verdict"], slow["findings"], quick["verdict"], run.returncode) == ("unknown", [], "compatible", 2)
    assert "lost the connection to board" in slow["error"]
    wait_until(board.is_clean)


def test_a_connection_that_falls_silent_is_no_hang(busy, board, wait_until):
    """The timeout passes first. The server's end stays open, so the relay has to leave of its own accord."""
    run = busy(idle_timeout=8, timeout=6)
    for process in board.sshd.children(recursive=True):
        if process.name().startswith("sshd"):
            process.suspend()
    slow, _ = json.loads(run.communicate(timeout=120)[0])["results"]
    assert (slow["verdict"], slow["findings"]) == ("unknown", [])
    assert "has not answered" in slow["error"]
    wait_until(board.is_clean)


@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_leaves_nothing_on_the_host(name, busy, board, wait_until):
    run = busy()
    assert list(board.home.iterdir())
    run.send_signal(getattr(signal, name))
    run.wait(60)
    wait_until(board.is_clean)


def test_a_converter_finds_external_weights_under_the_name_of_the_model(board, python_with, model, check):
    path = model(WEIGHTED, external_weights=True)
    result = check(path, "ncnn@20261020", host="board", python=python_with("ncnn@20261020"))
    assert (result.verdict, result.evidence) == ("compatible", "executed")


def test_a_remote_command_in_the_users_config_is_set_aside(board, python_with, example, check):
    with board.config.open("a") as config:
        config.write("RemoteCommand echo hello\n")
    assert check(example("clean"), "opencv@5.1", host="board", python=python_with("opencv@5.1")).evidence == "executed"


def test_a_host_that_never_answers_is_given_up_when_the_budget_ends(board, example, cli):
    board.sshd.suspend()
    run = cli(example("clean"), "-t", "opencv", "--host=board", "--budget=1")
    assert (run.returncode, "did not answer within the --budget" in run.stderr) == (2, True)


def test_a_host_that_stops_reading_is_given_up_when_the_budget_ends(board, tmp_path, monkeypatch):
    monkeypatch.setattr("compatlint.runtimes.ssh.IDLE_TIMEOUT", 3600)
    (tmp_path / "large").write_bytes(bytes(1 << 24))
    session = Session(Connection("board", [sys.executable]), Budget())
    for process in board.sshd.children(recursive=True):
        process.suspend()
    with pytest.raises(OutOfTimeError):
        session.upload([tmp_path / "large"], Budget(1))
    assert not session.connection.is_open
