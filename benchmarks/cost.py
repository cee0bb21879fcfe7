"""Measures what repairs cost: `python -m benchmarks.cost FOLDER [EARLIER]`.

`benchmarks/exports.py` fills FOLDER, and the repairs are written to FOLDER/repairs. EARLIER is the `compatlint` command
of an earlier release, whose repairs are then measured too.
"""

from __future__ import annotations

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from benchmarks.speed import TOOLS, run
from compatlint.model.io.load import load
from compatlint.options import Options
from compatlint.progress import silent
from compatlint.repair.cost import cost_of
from compatlint.runtimes.pool import Pool
from compatlint.targets import parse_targets

MODELS = ("dinov2.onnx", "whisper-encoder.onnx")
TARGET = "opencv@4.6"
# Processor time on one thread, which other work on the machine hardly changes. The first round is the warm-up.
_TIMER = """
import json, statistics, sys, time, cv2, numpy
cv2.setNumThreads(1)
x = cv2.Mat(numpy.random.default_rng(0).standard_normal(json.loads(sys.argv[1]), "f"), wrap_channels=False)
def seconds(net):
    net.setInput(x)
    started = time.process_time()
    net.forward()
    return time.process_time() - started
nets = [cv2.dnn.readNetFromONNX(path) for path in sys.argv[2:]]
rounds = [[seconds(net) for net in nets] for _ in range(4)][1:]
print(*map(statistics.median, zip(*rounds)))
"""


def repaired(command: Path, model: Path, output: Path, *flags: str) -> bool:
    """Repairs a model, and returns whether the repair is verified."""
    report = output.with_suffix(".json")
    flags += ("--no-config", "--target", TARGET, "--budget", "3600", "--fix", "--format", f"json={report}")
    run([command, model, *flags, "--output", output])
    return bool(json.loads(report.read_text(encoding="utf-8"))["results"][0]["fixed"]["verified"])


def latencies(models: list[Path]) -> list[float]:
    """Times one run of each model on the target. They take turns."""
    (x,) = load(models[0]).graph.inputs
    with closing(Pool(silent)) as pool:
        worker = pool.resolve(parse_targets([TARGET])[0], Options()).worker
        assert worker
    words = subprocess.check_output([worker.python, "-c", _TIMER, json.dumps(x.declared.sizes), *models]).split()
    return [float(word) for word in words]


def main(folder: Path, earlier: Path | None = None) -> None:
    """Prints a row for each model and for each of its repairs."""
    (repairs := folder / "repairs").mkdir(exist_ok=True)
    print("| Model | File | Size | Nodes | One run |\n| --- | --- | --- | --- | --- |")
    for model in (folder / name for name in MODELS):
        original, ours = cost_of(load(model), None), repairs / model.name
        files = {"Verified repair" if repaired(TOOLS / "compatlint", model, ours) else "Unverified repair": ours}
        if earlier:
            files["Earlier release's repair"] = theirs = repairs / f"earlier-{model.name}"
            repaired(earlier, model, theirs, "--probe", "never")
        print(f"| {model.stem} | Original | {original.size / 1e6:.1f} MB | {original.nodes} | |")
        for (name, file), seconds in zip(files.items(), latencies(list(files.values())), strict=True):
            cost = cost_of(load(file), None)
            size = f"{cost.size / 1e6:.1f} MB ({cost.size / original.size - 1:+.0%})"
            print(f"| | {name} | {size} | {cost.nodes} | {seconds:.2f} s |", flush=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
