"""Runs a probe in the runtime's own interpreter: `python serve.py PROBE.py MODULE`.

docs/protocol.md describes what a probe defines, the requests on stdin and the events on stdout.
This script runs on Python 3.6, with any NumPy, and imports nothing of compatlint's.
"""

import contextlib
import errno
import importlib.util
import json
import os
import runpy
import signal
import sys
import threading
import time
from pathlib import Path
from typing import Any, Callable, Dict

PROTOCOL = 1
Probe = Dict[str, Any]
Request = Dict[str, Any]
Emit = Callable[..., None]
QUICK_SECONDS = 0.02
MEMORY_SHARE = 0.8
NO_ROOM = "the disk is full, or `ulimit -f` is too low"  # NumPy gives no reason for a short write


class ScratchError(Exception):
    """The request's own files cannot be read or written."""


def handle_request(probe: Probe, request: Request, emit: Emit) -> None:
    """Handles one request, and reports any exception as an event."""
    try:
        probe.get("prepare", id)(request)
    except Exception as error:
        emit(refused=str(error))
        return
    try:
        run_stages(probe, request, emit)
    except Exception as error:
        message = str(error) or type(error).__name__
        if is_setup_error(error, probe):
            emit(broken=message)
        else:
            emit(error=message, is_crash=bool(getattr(error, "is_crash", False)))


def is_setup_error(error: Exception, probe: Probe) -> bool:
    """Returns whether an error comes from the installation or the machine, and not from the model."""
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return is_full or isinstance(error, (ScratchError, ImportError, probe.get("SetupError", ScratchError)))


def run_stages(probe: Probe, request: Request, emit: Emit) -> None:
    """Converts, loads, builds and runs the model, announcing each stage as it begins."""
    has_choices = "workarounds" in probe and request["feeds"]
    choices = probe["workarounds"](read(request["feeds"][0])) if has_choices else [[]]
    if request["workarounds"] is None:
        request["workarounds"] = choices[0]
    emit(workarounds=choices)
    if "convert" in probe:
        emit(stage="convert", index=0)
        probe["convert"](request)
    emit(stage="load", index=0)
    handle = probe["load"](request)
    if "build" in probe and request["feeds"]:
        emit(stage="build", index=0)
        handle = probe["build"](handle, request)
    if "describe" in probe:
        emit(notes=probe["describe"](handle, request))
    for index, files in enumerate(request["feeds"] if request["execute"] else ()):
        emit(stage="run", index=index)
        run_and_save(probe, handle, read(files), request, f"{request['prefix']}-{index}", emit)
    if request["self_test"] and "device" in probe:
        emit(device=probe["device"](request))


def read(files: Dict[str, str]) -> Dict[str, Any]:
    """Loads one set of inputs from .npy files."""
    import numpy as np

    try:
        return {name: np.load(file, allow_pickle=False) for name, file in files.items()}
    except (OSError, ValueError) as error:
        raise ScratchError(f"cannot read an input from the temporary folder: {error}") from None


def run_and_save(probe: Probe, handle: Any, feeds: Dict[str, Any], request: Request, prefix: str, emit: Emit) -> None:
    """Runs one set of inputs and saves the outputs. Fast runs are repeated if the probe asks for that."""
    import numpy as np

    seen = None
    for repeat in range(probe.get("REPEATS", 1)):
        started = time.monotonic()
        arrays = probe["run"](handle, feeds, request)
        seconds = time.monotonic() - started
        contents = [a is not None and a.tobytes() for a in arrays] if probe.get("REPEATS") else []
        if contents != seen:
            files = [None if array is None else f"{prefix}-{repeat}-{k}.npy" for k, array in enumerate(arrays)]
            try:
                for file, array in zip(files, arrays):
                    if file:
                        np.save(file, array, allow_pickle=False)
            except OSError as error:
                raise ScratchError(f"cannot write to the temporary folder: {error.strerror or NO_ROOM}") from None
            emit(outputs=files, seconds=seconds)
        seen = contents
        if seconds > QUICK_SECONDS:
            return


def handle_request_in_child(probe: Probe, request: Request, emit: Emit) -> None:
    """Handles one request in a forked child, so that a crash does not end the worker."""
    child = os.fork()
    if child == 0:
        status = 1
        try:
            limit_memory()
            die_with_parent()
            handle_request(probe, request, emit)
            status = 0
        finally:
            os._exit(status)
    _, status = os.waitpid(child, 0)
    if status:
        emit(died=-os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status))


def limit_memory() -> None:
    """Turns a runaway allocation into an error before the machine starts to swap."""
    import resource

    limit = int(MEMORY_SHARE * os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    with contextlib.suppress(ValueError, OSError):  # the limit is lower already
        if resource.getrlimit(resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def die_with_parent() -> None:
    """Has the kernel kill this process when its parent dies, even if it is hung in native code."""
    import ctypes

    set_parent_death_signal = 1
    ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)


def die_when_orphaned(parent: int) -> None:
    """Exits once the parent process has gone."""
    if sys.platform == "win32":  # where the parent's id stays as it was
        import _winapi

        _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent), _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.5)
    os._exit(1)


def prepare_linux() -> None:
    """Disables core dumps, and makes this process the out-of-memory killer's first choice."""
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(OSError):  # asks the kernel to pick this process first when memory runs out
        Path("/proc/self/oom_score_adj").write_text("1000")


def main() -> None:
    """Starts the probe, sends the greeting, and handles requests until stdin closes."""
    # Runtimes may print to stdout, so the protocol moves to a descriptor of its own.
    channel = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    # This script's folder has a subfolder called `tensorrt`, which must not be imported as the runtime.
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != Path(__file__).resolve().parent]

    def emit(**event: Any) -> None:
        print(json.dumps(event), file=channel, flush=True)

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # an exception would look like a crash
    is_linux = sys.platform == "linux"
    if is_linux:
        prepare_linux()
    threading.Thread(target=die_when_orphaned, args=(os.getppid(),), daemon=True).start()
    script, module = sys.argv[1:]
    if not importlib.util.find_spec(module):
        emit(absent=module)
        return
    try:
        probe = runpy.run_path(script)
        emit(protocol=PROTOCOL, **probe["start"](module))
    except Exception as error:
        emit(broken=f"{type(error).__name__}: {error}")
        return
    for line in sys.stdin:
        (handle_request_in_child if is_linux and probe.get("FORK") else handle_request)(probe, json.loads(line), emit)
        emit(done=True)
    os._exit(0)  # some runtimes take long to tear down


if __name__ == "__main__":
    main()
