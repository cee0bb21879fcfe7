"""Runs a probe on another machine, and transfers the files that it needs."""

from __future__ import annotations

import contextlib
import hashlib
import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from compatlint.budget import Budget
from compatlint.errors import HostError
from compatlint.resources import BACKENDS
from compatlint.runtimes.channel import Event, encode
from compatlint.runtimes.ssh import Connection

_log = logging.getLogger(__name__)
_CHUNK = 1 << 18
MAX_KEPT_BYTES = 2 << 30


class Session:
    """A connection to a host, with the cache of files that the relay keeps while it lasts.

    Files are keyed by content, so each is sent once whatever its path, and again if its content changes. The least
    recently used are evicted when the cache fills half of the host's free space or MAX_KEPT_BYTES.
    """

    def __init__(self, connection: Connection, budget: Budget) -> None:
        self.connection = connection
        with connection.within(budget):
            greeting = connection.establish()
        self.folder, self._room = PurePosixPath(greeting["folder"]), min(greeting["room"] // 2, MAX_KEPT_BYTES)
        self._sizes: dict[str, int] = {}  # by key, least recently used first

    def upload(self, files: Iterable[Path], budget: Budget) -> dict[Path, str]:
        """Clears the previous request, uploads the files that the host lacks, and returns each file's key."""
        keys = {file: _key(file) for file in files}
        missing = {key: file for file, key in keys.items() if key not in self._sizes}
        sizes = {key: file.stat().st_size for file, key in keys.items()}
        spare = {key: size for key, size in self._sizes.items() if key not in sizes}
        excess, forget = sum(sizes.values()) + sum(spare.values()) - self._room, []
        while excess > 0 and spare:
            forget.append(next(iter(spare)))
            excess -= spare.pop(forget[-1])
        self._sizes = spare | sizes
        with self.connection.within(budget):
            self.connection.send("clear", forget=forget)
            for key, file in missing.items():
                _log.debug("sending %s, %d bytes, as %s", file.name, sizes[key], key)
                for chunk in _chunks(file):
                    self.connection.send("append", chunk, key=key)
        return keys

    def remote_path(self, key: str) -> str:
        """Returns the path of a cached file on the host."""
        return str(self.folder / "kept" / key)


class Host:
    """The machine that `--host` names. Its workers share one connection, which is reopened if it is lost.

    Only one request is active at a time: it ends when the next one is sent or another worker is started.
    """

    def __init__(self, name: str, pythons: Sequence[Path]) -> None:
        self.name, self._pythons = name, [*(python.as_posix() for python in pythons), "python3"]
        self._connection: Connection | None = None
        self._session: Session | None = None

    def channel(self, python: Path, script: Path, module: str, budget: Budget) -> RemoteChannel:
        """Starts a probe process on the host, connecting first if necessary."""
        if not self._session or not self._session.connection.is_open:
            self.close()
            self._connection = Connection(self.name, self._pythons)
            self._session = Session(self._connection, budget)
        return RemoteChannel(self._session, python, script, module, budget)

    def close(self) -> None:
        """Closes the connection. It is safe to call from any thread, even while another is connecting."""
        if self._connection:
            self._connection.close()


class RemoteChannel:
    """A `Channel` to a process on another machine, through the relay."""

    def __init__(self, session: Session, python: Path, script: Path, module: str, budget: Budget) -> None:
        self._session, self._connection = session, session.connection
        self._number, self._events = self._connection.new_listener()
        self._prefix = ""
        keys = session.upload([BACKENDS / "serve.py", script], budget)
        arguments = [*map(session.remote_path, keys.values()), module]
        self._connection.send("start", worker=self._number, python=python.as_posix(), arguments=arguments)

    @property
    def is_open(self) -> bool:
        """Whether the connection and the process are both alive."""
        return self._connection.is_open and self._events.empty()  # an idle process's only event is its exit

    def send(self, request: Event, budget: Budget) -> None:
        """Uploads a request's files, and sends the request with their paths on the host."""
        model, folder = Path(request["model"]), self._session.folder / "request"
        weights = {name: model.parent / name for name in _weight_files(model)}
        feeds = {Path(file) for feed in request["feeds"] for file in feed.values()}
        keys = self._session.upload([model, *weights.values(), *feeds], budget)
        own_name = model.name if weights else keys[model]  # pnnx looks for the weights under the name of the model
        layout = {own_name: keys[model]} | {name: keys[file] for name, file in weights.items()}
        self._prefix = request["prefix"]
        there = {
            "model": str(folder / own_name),
            "feeds": [
                {k: self._session.remote_path(keys[Path(f)]) for k, f in feed.items()} for feed in request["feeds"]
            ],
            "prefix": str(folder / f"{keys[model]}-out"),
        }
        with self._connection.within(budget):
            self._connection.send("arrange", keys=layout)
            self._connection.send("send", encode(request | there), worker=self._number)

    def receive(self, seconds: float, budget: Budget) -> Event | None:
        """Waits for the next event. The host's clock times it, so a slow network is not taken for a hang."""
        left = seconds
        while not (event := self._connection.next_event(self._events, left, budget)):
            with self._connection.within(budget):
                self._connection.send("time", worker=self._number)
                left = seconds - self._connection.receive_answer()["silent"]
            if left <= 0 and self._events.empty():
                return None
        return event

    def fetch(self, files: Sequence[str], budget: Budget) -> Sequence[str]:
        """Downloads output files. The local names are chosen here, so the host cannot pick where they go."""
        copies = [f"{self._prefix}-{index}.npy" for index in range(len(files))]
        with self._connection.within(budget):
            self._connection.send("fetch", files=files)
            while "file" in (part := self._connection.receive_answer()):
                with Path(copies[part["file"]]).open("ab") as copy:
                    copy.write(part["payload"])
        return copies

    def abort(self) -> None:
        """Closes the whole connection, which makes the relay stop its processes."""
        self._connection.close()

    def close(self) -> None:
        """Tells the relay to stop the process."""
        with contextlib.suppress(HostError):
            self._connection.send("stop", worker=self._number)


def _weight_files(model: Path) -> set[str]:
    from compatlint.model.io.load import load
    from compatlint.model.io.weights import location

    return {PurePosixPath(location(tensor)).as_posix() for tensor in load(model).external}


def _chunks(file: Path) -> Iterator[bytes]:
    """Reads a file in chunks. An empty file yields one empty chunk, so that it is still created on the host."""
    with file.open("rb") as source:
        yield source.read(_CHUNK)
        yield from iter(lambda: source.read(_CHUNK), b"")


def _key(file: Path) -> str:
    digest = hashlib.sha256()
    for chunk in _chunks(file):
        digest.update(chunk)
    return digest.hexdigest()[:32] + (file.suffix if file.suffix in (".py", ".npy") else ".onnx")
