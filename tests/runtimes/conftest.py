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
        yield Board(home, server)
    finally:
        for process in [*server.children(recursive=True), server]:
            process.kill()
        server.wait()
