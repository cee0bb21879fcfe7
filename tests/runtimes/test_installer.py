"""Installing behind a company's network: the real uv, against an index on loopback with a private authority."""

import http.server
import os
import signal
import ssl
import subprocess
import sys
import threading
import zipfile
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import trustme

from compatlint.errors import RuntimeUnavailableError
from compatlint.progress import silent
from compatlint.runtimes import pipsettings, store
from compatlint.targets import Backend, Release

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="moves folders that only Linux lets us move")


class Index(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        self.path = urlsplit(self.path).path  # it serves as a proxy too
        self.server.asked.append(self.path)
        if "/stalled/" in self.path:
            self.server.stalled.set()
            self.server.finished.wait()
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def index(tmp_path, monkeypatch):
    """Nothing trusts it yet, and the machine's own settings for pip and uv are out of the way."""
    for name in list(os.environ):
        if name.startswith(("PIP_", "UV_", "SSL_")) or name.upper().endswith(("_CA_BUNDLE", "_PROXY")):
            monkeypatch.delenv(name)
    folders = {"COMPATLINT_CACHE": "cache", "XDG_CONFIG_HOME": "user", "XDG_CONFIG_DIRS": "site", "TMPDIR": "temp"}
    for name, folder in folders.items():
        (tmp_path / folder).mkdir()
        monkeypatch.setenv(name, str(tmp_path / folder))
    monkeypatch.setenv("UV_PYTHON_DOWNLOADS", "never")
    monkeypatch.setenv("UV_HTTP_RETRIES", "0")
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path("company.pem")
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(Index, directory=tmp_path))
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.asked, server.stalled, server.finished = [], threading.Event(), threading.Event()
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    host = f"127.0.0.1:{server.server_port}"
    yield SimpleNamespace(server=server, host=host, url=f"https://{host}/simple", cert=tmp_path / "company.pem")
    server.finished.set()
    server.shutdown()
    server.server_close()


def publish(tag="py3-none-any"):
    Path("simple/toy").mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(f"simple/toy/toy-1.0-{tag}.whl", "w") as wheel:
        wheel.writestr("toy.py", "import sys; print(sys.version_info.minor)")
        wheel.writestr("toy-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: toy\nVersion: 1.0\n")
        wheel.writestr("toy-1.0.dist-info/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
        wheel.writestr("toy-1.0.dist-info/RECORD", "")


def install():
    """The minor version of the Python in which the package then imports."""
    release = Release("1.0", install=("toy==1.0",))
    python = store.install(Backend("toy", "Toy", (release,)), release, silent)
    return int(subprocess.check_output([python, "-c", "import toy"]))


def leftovers():
    return [path.name for path in (*Path("cache").glob("*/*"), *Path("temp").iterdir()) if path.suffix != ".lock"]


@pytest.mark.parametrize(
    ("variables", "config"),
    [
        ({"PIP_INDEX_URL": "{url}", "PIP_CERT": "company.pem"}, ""),
        ({"PIP_INDEX_URL": "{url}", "PIP_CERT": "company.pem", "UV_INDEX_STRATEGY": "first-index"}, ""),
        ({"PIP_INDEX_URL": "{url}", "REQUESTS_CA_BUNDLE": "{cert}"}, ""),
        ({}, "[global]\nindex-url = {url}\ncert = {cert}"),
        ({}, "[install]\nindex_url = {url}\ntrusted-host =\n  {host}\n[global]\nindex-url = {url}/old"),
        ({"PIP_CERT": "{cert}"}, "[global]\nindex-url = {url}/empty\nextra-index-url = missing {url}\ncert = old"),
        ({"PIP_INDEX_URL": "http://{host}/simple"}, "[global]\nproxy = https://{host}\ncert = {cert}"),
        ({"PIP_INDEX_URL": "{url}/empty"}, "[global]\nno-index = yes\nfind-links = missing simple/toy"),
    ],
)
def test_what_works_for_pip_works_for_us(variables, config, index, monkeypatch):
    publish()
    Path("pip.conf").write_text(config.format(**vars(index)))
    for name, value in {**variables, "PIP_CONFIG_FILE": "pip.conf"}.items():
        monkeypatch.setenv(name, value.format(**vars(index)))
    assert install() == sys.version_info.minor
    assert leftovers() == ["toy-1.0"]


@linux_only
def test_pips_files_are_read_in_pips_order(index, monkeypatch):
    for folder, config in {"site": "index-url = site\ncert = site", "user": "index-url = user"}.items():
        Path(folder, "pip").mkdir()
        Path(folder, "pip/pip.conf").write_text(f"[global]\n{config}")
    assert pipsettings.read()["index-url"] == "user"
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    assert "index-url" not in pipsettings.read()


@linux_only
@pytest.mark.parametrize("pip_names_another", [False, True])
def test_the_systems_authorities_are_trusted(pip_names_another, index, monkeypatch):
    publish()
    trustme.CA().cert_pem.write_to_path("another.pem")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", index.url)
    monkeypatch.setenv("PIP_CERT", "another.pem" * pip_names_another)
    with pytest.raises(RuntimeUnavailableError, match=r"Toy 1.0 could not be installed: .*certificate"):
        install()
    assert (index.server.asked, leftovers()) == ([], [])
    monkeypatch.setenv("SSL_CERT_FILE", str(index.cert))  # stands in for the system's store
    assert install() == sys.version_info.minor


@pytest.fixture
def trusted(index, monkeypatch):
    for name, value in {"PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": index.url, "PIP_CERT": index.cert}.items():
        monkeypatch.setenv(name, str(value))
    return index


def test_without_a_wheel_nothing_is_compiled(trusted):
    publish("py3-none-another_system")
    Path("simple/toy/toy-1.0.tar.gz").touch()
    with pytest.raises(RuntimeUnavailableError, match="no wheels were found for this system"):
        install()
    assert set(trusted.server.asked) == {"/simple/toy/"}


def test_a_python_that_has_wheels_is_chosen(trusted):
    """Where the machine has no such Python, uv is asked for it, and here may not download it."""
    other = 12 if sys.version_info.minor == 10 else 10
    publish(f"cp3{other}-none-any")
    try:
        assert install() == other
    except RuntimeUnavailableError as error:
        assert f"No interpreter found for Python 3.{other}" in str(error)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(("name", "jobs"), [("SIGINT", 1), ("SIGTERM", 2), ("SIGHUP", 2)])
def test_an_interrupted_install_leaves_nothing_behind(name, jobs, trusted, example, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", f"https://{trusted.host}/stalled")
    command = [sys.executable, "-m", "compatlint", example("clean"), example("unsupported"), "-t", "opencv@4.7"]
    restore = partial(signal.signal, getattr(signal, name), signal.SIG_DFL)
    with subprocess.Popen([*command, f"-j{jobs}"], stdout=subprocess.PIPE, preexec_fn=restore) as run:
        assert trusted.server.stalled.wait(60)
        children = psutil.Process(run.pid).children(recursive=True)
        assert "uv" in [child.name() for child in children]
        run.send_signal(getattr(signal, name))
        assert (run.communicate(timeout=20)[0], run.returncode) == (b"", 128 + getattr(signal, name))
    assert leftovers() == []
    _, running = psutil.wait_procs(children, timeout=10)  # the watchdog ends once it sees that its parent has
    assert [child for child in running if child.status() != psutil.STATUS_ZOMBIE] == []
