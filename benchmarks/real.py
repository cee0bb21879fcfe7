"""Times checks and repairs of full-size models: `python -m benchmarks.real FOLDER ["MODEL.onnx FLAGS"...]`.

`benchmarks/exports.py` fills FOLDER. Further models may follow, each with its flags. It needs the `benchmark` extra.
`python -m benchmarks.real --rules FOLDER` prints only the second table: the rules alone, beside `onnx-doctor check`.
"""

from __future__ import annotations

import json
import shlex
import sys
import tempfile
from pathlib import Path

from benchmarks.speed import TOOLS, Command, race, run

CASES = [
    "detr.onnx -t opencv@debian-12 -t tensorrt@jetpack-6.2",
    "yolo11n-dynamic.onnx -t opencv@4.10 -t barracuda@3.0 -t sentis@2.4 --shape images:1x3x640x640",
    "yolo-e2e.onnx -t opencv@debian-12",
    "minilm.onnx -t opencv@4.10 --dim batch_size=1 --dim sequence_length=128",
    "piper-ljspeech.onnx -t opencv@4.10",
]
RULE_TARGETS = ["opencv@4.10", "opencv@4.6", "tensorrt", "barracuda"]


def repair_row(model: Path, flags: list[str], scratch: Path) -> list[str]:
    """Times a repair and the checks around it. Each command runs once, since each takes seconds."""

    def seconds(path: Path, *more: str | Path) -> float:
        return run([TOOLS / "compatlint", path, "--no-config", *flags, *more]).seconds

    repaired, by_rules, report = scratch / "repaired.onnx", scratch / "by-rules.onnx", scratch / "report.json"
    fixing = seconds(model, "--fix", "-o", repaired, "--format", f"json={report}")
    two_steps = seconds(model, "--probe", "never", "--fix", "-o", by_rules)
    two_steps += seconds(by_rules if by_rules.exists() else model)
    fixed = json.loads(report.read_text(encoding="utf-8"))["results"][0]["fixed"]
    outcome = "verified" if fixed["verified"] else "partial" if fixed["path"] else "none"
    cells = [model.stem, outcome, f"{fixing:.1f} s", f"{two_steps:.1f} s", f"{fixing / two_steps:.1f}"]
    return [*cells, f"{seconds(model):.1f} s", f"{seconds(repaired):.1f} s" if fixed["verified"] else ""]


def rules_row(model: Path) -> list[str]:
    """Times `onnx-doctor check`, and gives the time of the rules alone on each target as a multiple of that."""
    check: Command = [TOOLS / "compatlint", model, "--no-config", "--probe", "never"]
    peer, *ours = race([TOOLS / "onnx-doctor", "check", model], *([*check, "-t", target] for target in RULE_TARGETS))
    return [model.stem, f"{peer.seconds:.2f} s", *(f"{each.seconds / peer.seconds:.2f}" for each in ours)]


def _print(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_repairs(folder: Path, further: list[str]) -> None:
    """Prints the table of repairs."""
    _print("Model", "Repair", "`--fix`", "The two steps", "Ratio", "Check of the model", "Check of its repair")
    _print(*["---"] * 7)
    for name, *flags in map(shlex.split, CASES + further):
        with tempfile.TemporaryDirectory() as scratch:
            _print(*repair_row(folder / name, flags, Path(scratch)))


def print_rules(folder: Path) -> None:
    """Prints the table of the rules alone, for every model in the folder."""
    _print("Model", "`onnx-doctor check`", *RULE_TARGETS)
    _print(*["---"] * (2 + len(RULE_TARGETS)))
    for model in sorted(folder.glob("*.onnx")):
        _print(*rules_row(model))


if __name__ == "__main__":
    if sys.argv[1] == "--rules":
        print_rules(Path(sys.argv[2]))
    else:
        print_repairs(Path(sys.argv[1]), sys.argv[2:])
        print()
        print_rules(Path(sys.argv[1]))
