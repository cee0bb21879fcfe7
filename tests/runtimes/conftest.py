"""A real sshd on loopback, a real Python 3.6, and a runtime that misbehaves on request."""

import getpass
import os
import shlex
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from compatlint.progress import silent
from compatlint.resources import BACKENDS
from compatlint.runtimes import store
from compatlint.targets import parse_targets


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return result

    return wait


@pytest.fixture
def python_with():
    def find(name):
        (target,) = parse_targets([name])
        return store.install(target.backend, target.release, silent)

    return find


@pytest.fixture
def python36(program):
    """As old as JetPack 4.6's, with NumPy and OpenCV 4.6. .ci/run makes one."""
    return Path(program(os.environ.get("COMPATLINT_TEST_PYTHON36") or "$COMPATLINT_TEST_PYTHON36"))


@dataclass
class Board:
    """The machine that `ssh board` reaches. `home` is its home and its temporary folder."""

    home: Path
    sshd: psutil.Process
    config: Path

    def processes(self):
        """All that were started through the server, even those that have outlived their parent."""
        found = psutil.process_iter(["environ", "status"])
        return [p for p in found if (p.info["environ"] or {}).get("BOARD") == str(self.home)]

    def is_clean(self):
        return not self.processes() and not list(self.home.iterdir())


@pytest.fixture
def board(program, tmp_path_factory, monkeypatch, wait_until):
    """The `ssh` on PATH is the real one, bound to a config that knows only this server."""
    if sys.platform != "linux":
        pytest.skip("needs Linux")
    folder, home = tmp_path_factory.mktemp("ssh"), tmp_path_factory.mktemp("board")
    sshd, ssh, keygen = program("sshd", "/usr/sbin/sshd"), program("ssh"), program("ssh-keygen")
    for key in ("host", "user"):
        subprocess.run([keygen, "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    (folder / "known").write_text(f"board {(folder / 'host.pub').read_text()}")
    (folder / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nAuthorizedKeysFile {folder}/user.pub\n"
        "PidFile none\nStrictModes no\nUsePAM no\nPasswordAuthentication no\nPermitUserRC no\n"
        f"SetEnv HOME={home} TMPDIR={home} BOARD={home} LC_ALL=C\n"
    )
    (folder / "ssh_config").write_text(
        f"Host stranger\nIdentityFile {folder}/host\nHost board\nIdentityFile {folder}/user\n"
        f"Host *\nHostName 127.0.0.1\nPort {port}\nUser {getpass.getuser()}\nHostKeyAlias board\n"
        f"UserKnownHostsFile {folder}/known\nIdentitiesOnly yes\nIdentityAgent none\n"
    )
    (folder / "ssh").write_text(f'#!/bin/sh\nexec {shlex.join([ssh, "-F", str(folder / "ssh_config")])} "$@"\n')
    (folder / "ssh").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    if os.getuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # as root it needs this, which only its service would have made
    server = psutil.Popen([sshd, "-D", "-f", folder / "sshd_config", "-E", folder / "log"])
    try:
        wait_until(lambda: server.poll() is not None or server.net_connections())
        assert server.poll() is None, (folder / "log").read_text()
        yield Board(home, server, folder / "ssh_config")
    finally:
        for process in [*server.children(recursive=True), server]:
            process.kill()
        server.wait()


# Appended to OpenCV's probe. A model with a node named `stall_in_STAGE` blocks in that stage until it is killed.
STALL = """
import time

def stalling(stage):
    def wrapper(*arguments):
        if b"stall_in_" + stage.__name__.encode() in Path(arguments[-1]["model"]).read_bytes():
            Path(__file__).with_name(f"{os.getpid()}.stalled").touch()
            time.sleep(3600)
        return stage(*arguments)
    return wrapper

load, run = stalling(load), stalling(run)
"""


@dataclass
class StallingOpenCV:
    """An interpreter for `--python`, whose OpenCV 5.1 never finishes `graph`, however fast the processor is."""

    python: Path
    graph = "(float[1,4,8,8] x) => (y) { [stall_in_run] y = Relu(x) }"

    def take_stalled(self):
        """Returns a process that has stalled and was not returned before, or None."""
        for marker in self.python.parent.glob("*.stalled"):
            marker.unlink()
            return psutil.Process(int(marker.stem))
        return None


@pytest.fixture
def stalling(python_with, tmp_path_factory):
    if sys.platform == "win32":
        pytest.skip("needs a POSIX shell")
    folder, real = tmp_path_factory.mktemp("stalling"), shlex.quote(str(python_with("opencv@5.1")))
    probe, python = folder / "probe.py", folder / "python"
    probe.write_text((BACKENDS / "opencv/probe.py").read_text() + STALL)
    python.write_text(
        f'#!/bin/sh\n[ "$3" = cv2 ] && exec {real} "$1" {shlex.quote(str(probe))} cv2\nexec {real} "$@"\n'
    )
    python.chmod(0o755)
    return StallingOpenCV(python)
