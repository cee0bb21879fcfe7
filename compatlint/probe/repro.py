"""Saves a failing cut as a folder that can be attached to a bug report."""

from __future__ import annotations

import json
import re
import shutil
from pathlib import Path

import numpy as np

from compatlint.errors import UsageError
from compatlint.model.load import load
from compatlint.model.weights import location
from compatlint.probe.compare import allowance
from compatlint.probe.cut import Specimen
from compatlint.probe.observe import Observer
from compatlint.probe.samples import save
from compatlint.resources import BACKENDS
from compatlint.results import Finding


def write_repro(observer: Observer, finding: Finding, specimen: Specimen) -> Path:
    """The folder holds the model, its inputs, the expected outputs and a script that needs only the runtime."""
    reference, target, root = observer.reference, observer.target, observer.reference.options.repro
    assert root
    place = finding.node.path if finding.node else ""
    parts = reference.model.path.stem, target.name, finding.rule.partition("/")[2], place
    folder = root / re.sub(r"[^\w.@+-]", "_", "-".join(filter(None, parts)))
    assert target.backend.probe_script
    try:
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(specimen.path, folder / "model.onnx")
        for name in {location(tensor) for tensor in load(specimen.path).external}:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(specimen.path.parent / name, folder / name)
        shutil.copyfile(target.backend.probe_script, folder / "probe.py")
        shutil.copyfile(BACKENDS / "repro.py", folder / "repro.py")
        trials = []
        for index, (sample, feeds) in enumerate(zip(specimen.samples, specimen.feeds, strict=True)):
            expected = {value.name: file for value in specimen.outputs if (file := sample.files.get(value))}
            allowed = {
                name: save(allowance(array, observer.standard.tolerance), reference.scratch)
                for name, file in expected.items()
                if (array := np.load(file)).dtype.kind != "U"
            }
            trials.append(
                {
                    "inputs": _copy(feeds, folder, f"input-{index}"),
                    "expected": _copy(expected, folder, f"expected-{index}"),
                    "allowed": _copy(allowed, folder, f"allowed-{index}"),
                }
            )
        case = {
            "target": target.name,
            "module": target.backend.module,
            "finding": f"{finding.rule}: {finding.message}",
            "observed": finding.observed,
            "settings": observer.settings,
            "variant": target.runs_as.name,
            "outputs": [value.name for value in specimen.outputs],
            "trials": trials,
        }
        (folder / "case.json").write_text(json.dumps(case, indent=2) + "\n", encoding="utf-8")
    except OSError as error:
        raise UsageError(f"--repro {root}: cannot write {folder.name}: {error.strerror}") from None
    return folder


def _copy(files: dict[str, str], folder: Path, prefix: str) -> dict[str, str]:
    return {
        name: Path(shutil.copyfile(f, folder / f"{prefix}-{k}.npy")).name for k, (name, f) in enumerate(files.items())
    }
