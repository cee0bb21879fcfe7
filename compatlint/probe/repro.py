"""Saves a failing subgraph as a folder that can be attached to a bug report."""

from __future__ import annotations

import json
import re
import shutil
from pathlib import Path

import numpy as np

from compatlint.guard import OutputGuard
from compatlint.inputs.samples import save
from compatlint.model.io.load import load
from compatlint.model.io.weights import location
from compatlint.numerics.compare import allowed_errors
from compatlint.probe.run import TargetRunner
from compatlint.probe.subgraphs import ProbeCase
from compatlint.resources import BACKENDS
from compatlint.results import Finding


def write_repro(runner: TargetRunner, finding: Finding, case: ProbeCase, guard: OutputGuard) -> Path:
    """Writes a folder with the model, its inputs, the expected outputs and a script that needs only the runtime."""
    root, place = runner.reference.options.repro, finding.node.path if finding.node else ""
    assert root
    parts = Path(runner.reference.model.name).stem, runner.target.name, finding.rule.partition("/")[2], place
    destination = root / re.sub(r"[^\w.@+-]", "_", "-".join(filter(None, parts)))
    with guard.staging(destination) as staging:
        (folder := staging / "case").mkdir()
        _fill(folder, runner, finding, runner.fitted(case))
        return guard.publish_folder(folder, destination)


def _fill(folder: Path, runner: TargetRunner, finding: Finding, case: ProbeCase) -> None:
    backend, reference = runner.target.backend, runner.reference
    assert backend.probe_script
    shutil.copyfile(case.path, folder / "model.onnx")
    for name in {location(tensor) for tensor in load(case.path).external}:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(case.path.parent / name, folder / name)
    shutil.copyfile(backend.probe_script, folder / "probe.py")
    shutil.copyfile(BACKENDS / "repro.py", folder / "repro.py")
    trials = []
    for index, (sample, feeds) in enumerate(zip(case.samples, case.feeds, strict=True)):
        files_of = {value: file for value in case.outputs if (file := reference.values.file(value, sample))}
        for value in files_of.keys() & case.dequantized.keys():
            files_of[value] = save(case.dequantized[value].dequantize(np.load(files_of[value])), reference.scratch)
        expected, allowed = {case.name_of(value): file for value, file in files_of.items()}, {}
        for value, file in files_of.items():
            if (array := np.load(file)).dtype.kind != "U":
                tolerance = reference.profile.tolerance(value, runner.tolerance)
                allowed[case.name_of(value)] = save(allowed_errors(array, tolerance), reference.scratch)
        files = {"inputs": feeds, "expected": expected, "allowed": allowed}
        trials.append({kind: _copy(named, folder, f"{kind}-{index}") for kind, named in files.items()})
    description = {
        "model": runner.reference.model.name,
        "target": runner.target.name,
        "variant": runner.target.runs_as.name,
        "execute": runner.executes,
        "module": backend.module,
        "finding": f"{finding.rule}: {finding.message}",
        "observed": finding.observed,
        "settings": runner.settings,
        "outputs": [case.name_of(value) for value in case.outputs],
        "trials": trials,
    }
    (folder / "case.json").write_text(json.dumps(description, indent=2) + "\n", encoding="utf-8")


def _copy(files: dict[str, str], folder: Path, prefix: str) -> dict[str, str]:
    return {
        name: Path(shutil.copyfile(f, folder / f"{prefix}-{k}.npy")).name for k, (name, f) in enumerate(files.items())
    }
