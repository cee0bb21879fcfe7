"""Times whole processes side by side: `python -m benchmarks.speed [FOLDER]`.

It needs the `benchmark` extra, Linux, and 6 GB of disk. FOLDER keeps the models between runs.
"""

from __future__ import annotations

import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import subjects

ROUNDS = 5
TOOLS = Path(sys.executable).parent
Command = list[str | Path]
# A child starts with its parent's peak memory, so a small process of its own starts and measures each command.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(status, time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    """A command's elapsed time and peak memory."""

    seconds: float
    mebibytes: float


def run(command: Command) -> Cost:
    """Runs a command once, and measures it."""
    status, *cost = subprocess.check_output([sys.executable, "-c", _LAUNCHER, *command]).split()
    if int(status) not in (0, 1):
        raise SystemExit(f"{command} exited with {int(status)}")
    return Cost(*map(float, cost))


def race(*commands: Command, rounds: int = ROUNDS) -> list[Cost]:
    """Returns the median cost of each command. They take turns, after one round that warms the caches."""
    costs = [[run(command) for command in commands] for _ in range(rounds + 1)][1:]
    return [Cost(*map(statistics.median, zip(*same, strict=True))) for same in zip(*costs, strict=True)]


def rows(folder: Path) -> Iterator[tuple[str, str]]:
    """Runs each benchmark, and yields its name and result."""

    def subject(name: str, make: Callable[[Path], object]) -> Path:
        if not (path := folder / f"{name}.onnx").exists():
            make(path)
        return path

    def ours(path: Path, *flags: str) -> Command:
        return [TOOLS / "compatlint", path, "--no-config", "--target", "opencv@4.10", *(flags or ("--probe", "never"))]

    def against(a: Cost, b: Cost, peer: str) -> str:
        return f"{a.seconds / b.seconds:.2f} of the time of {peer} ({a.seconds:.2f} s and {b.seconds:.2f} s)"

    tiny = subject("tiny", lambda path: subjects.chain(path, 6))
    a, b = race(ours(tiny), [TOOLS / "onnx-doctor", "check", tiny], rounds=15)
    yield "Rules only, tiny model", against(a, b, "onnx-doctor")
    large = subject("1gb", lambda path: subjects.heavy(path, 1, external=False))
    a, b = race(ours(large), [TOOLS / "onnx-doctor", "check", large])
    yield (
        "Rules only, 1 GB in one file",
        f"{against(a, b, 'onnx-doctor')}; {a.mebibytes:.0f} MiB and {b.mebibytes:.0f} MiB",
    )
    (a,) = race(ours(subject("2.3gb", lambda path: subjects.heavy(path, 2.3, external=True))))
    yield "Rules only, 2.3 GB with external weights", f"{a.mebibytes:.0f} MiB"
    a, b = race(
        ours(subject("50k", lambda p: subjects.chain(p, 50_000))),
        ours(subject("5k", lambda p: subjects.chain(p, 5000))),
    )
    yield "50,000 nodes", f"{against(a, b, '5,000')}; {a.mebibytes / b.mebibytes:.1f} times the memory"
    a, b = race(*(ours(subject(f"{n}-faults", partial(subjects.chain, length=4 * n, faults=n))) for n in (5000, 500)))
    yield "5,000 findings", against(a, b, "500")
    plain: Command = [sys.executable, Path(__file__).with_name("plain.py")]
    resnet = subject("resnet50", subjects.resnet50)
    a, b = race(ours(resnet, "--probe", "always"), [*plain, resnet])
    yield "Probing a ResNet-50", against(a, b, "a plain script")
    faulty = subject("faulty", lambda path: subjects.chain(path, 1000, faults=3))
    a, b = race(ours(faulty, "--no-rules"), [*plain, faulty])
    yield "Finding 3 unpredicted faults in 1,000 nodes", against(a, b, "a plain script")
    (many := folder / "many").mkdir(exist_ok=True)
    copies = [Path(shutil.copy(tiny, many / f"{k}.onnx")) for k in range(100)]
    (a,) = race(ours(many, "--probe", "always"))
    b = Cost(sum(run(ours(copy, "--probe", "always")).seconds for copy in copies), 0)
    yield "Probing 100 small models", against(a, b, "100 calls")


if __name__ == "__main__":
    root = Path(sys.argv[1] if sys.argv[1:] else "build/benchmarks")
    root.mkdir(parents=True, exist_ok=True)
    print("| Work | Result |\n| --- | --- |")
    for work, result in rows(root):
        print(f"| {work} | {result} |", flush=True)
