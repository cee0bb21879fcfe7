"""Runs a probe in the runtime's own interpreter: `python serve.py PROBE.py MODULE`.

Requests arrive on stdin and events leave on stdout, one JSON object to a line. Arrays travel as .npy files.
This script and the probes run on Python 3.8 and NumPy 1 or 2, and import nothing of compatlint's.

A probe defines:
    start(module) -> {"version", "device"}     imports the runtime
    load(request) -> handle
and may define:
    convert(request)                           turns the model into the runtime's own format, before `load`
    build(handle, request) -> handle           compiles it once, for the sizes of all of request["feeds"]
    run(handle, feeds, request) -> arrays      one for each of request["outputs"]; None where there is none
    workarounds(feeds) -> lists of names       ways to pass the inputs, in the order to try them
    prepare(request)                           set-up whose failure is the user's mistake, not the model's
    FORK = True                                each request runs in a forked child, so a crash costs no restart
    REPEATS = n                                quick runs are repeated, to catch faults that come and go
"""

from __future__ import annotations

import contextlib
import json
import os
import runpy
import signal
import sys
import threading
import time
from pathlib import Path
from typing import Any, Callable

Emit = Callable[..., None]
QUICK_SECONDS = 0.02
MEMORY_SHARE = 0.8
NO_ROOM = "the disk is full, or `ulimit -f` is too low"  # NumPy gives no reason for a short write


def answer(probe: dict[str, Any], request: dict[str, Any], emit: Emit) -> None:
    try:
        probe.get("prepare", id)(request)
    except Exception as error:
        emit(refused=str(error))
        return
    choices: list[list[str]] = [[]]
    if "workarounds" in probe and request["feeds"]:
        choices = probe["workarounds"](read(request["feeds"][0]))
    if request["workarounds"] is None:
        request["workarounds"] = choices[0]
    emit(workarounds=choices)
    try:
        if "convert" in probe:
            emit(stage="convert", index=0)
            probe["convert"](request)
        emit(stage="load", index=0)
        handle = probe["load"](request)
        if "build" in probe and request["feeds"]:
            emit(stage="build", index=0)
            handle = probe["build"](handle, request)
        for index, files in enumerate(request["feeds"] if "run" in probe else ()):
            emit(stage="run", index=index)
            run_and_save(probe, handle, read(files), request, f"{request['prefix']}-{index}", emit)
    except Exception as error:
        emit(error=str(error) or type(error).__name__)


def read(files: dict[str, str]) -> dict[str, Any]:
    import numpy as np

    return {name: np.load(file, allow_pickle=False) for name, file in files.items()}


def run_and_save(
    probe: dict[str, Any], handle: Any, feeds: dict[str, Any], request: dict[str, Any], prefix: str, emit: Emit
) -> None:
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
            except OSError as error:  # a full disk is not the runtime's fault
                emit(broken=f"cannot write to the temporary folder: {error.strerror or NO_ROOM}")
                return
            emit(outputs=files, seconds=seconds)
        seen = contents
        if seconds > QUICK_SECONDS:
            return


def answer_in_child(probe: dict[str, Any], request: dict[str, Any], emit: Emit) -> None:
    child = os.fork()
    if child == 0:
        status = 1
        try:
            limit_memory()
            die_with_parent()
            answer(probe, request, emit)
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
    """A runtime that hangs in native code would otherwise outlive a worker that was killed."""
    import ctypes

    set_parent_death_signal = 1
    ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)


def die_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def prepare_linux() -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(OSError):  # asks the kernel to pick this process first when memory runs out
        Path("/proc/self/oom_score_adj").write_text("1000")


def main() -> None:
    # Runtimes print as they please, so the protocol moves to a descriptor of its own.
    channel = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    # This script's folder holds one called `tensorrt`, which must not pass for the runtime.
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != Path(__file__).resolve().parent]

    def emit(**event: Any) -> None:
        print(json.dumps(event), file=channel, flush=True)

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # an exception would look like a crash
    is_linux = sys.platform == "linux"
    if is_linux:
        prepare_linux()
    threading.Thread(target=die_when_orphaned, args=(os.getppid(),), daemon=True).start()
    try:
        probe = runpy.run_path(sys.argv[1])
        emit(**probe["start"](sys.argv[2]))
    except Exception as error:
        emit(broken=f"{type(error).__name__}: {error}")
        return
    for line in sys.stdin:
        (answer_in_child if is_linux and probe.get("FORK") else answer)(probe, json.loads(line), emit)
        emit(done=True)
    os._exit(0)  # some runtimes take long to tear down


if __name__ == "__main__":
    main()
