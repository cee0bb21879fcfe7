"""Shows the fault that case.json describes: `python repro.py`. It needs only NumPy and the runtime.

The expected outputs come from ONNX Runtime. The exit status is 0 when the fault is gone.
"""

import json
import os
import runpy
import sys
from pathlib import Path

import numpy as np


def main() -> int:
    """Runs the test case, prints how each output compares, and returns 1 if any is wrong."""
    os.chdir(Path(__file__).resolve().parent)
    case = json.loads(Path("case.json").read_text(encoding="utf-8"))
    probe = runpy.run_path("probe.py")
    print(case["module"], probe["start"](case["module"])["version"], flush=True)
    request = {"model": "model.onnx", "outputs": case["outputs"], "settings": case["settings"]}
    request.update(variant=case["variant"], whole=True, execute=case["execute"], self_test=False, prefix="made")
    request["feeds"] = [sample["inputs"] for sample in case["trials"]]
    for step in ("prepare", "convert"):
        if step in probe:
            probe[step](request)
    handle = probe["load"](request)
    if "build" in probe:
        handle = probe["build"](handle, request)
    status = 0
    for sample in case["trials"] if case["execute"] else ():
        feeds = {name: np.load(file) for name, file in sample["inputs"].items()}
        request["workarounds"] = probe["workarounds"](feeds)[0] if "workarounds" in probe else []
        for name, actual in zip(case["outputs"], probe["run"](handle, feeds, request)):
            if name not in sample["allowed"]:
                continue
            expected = np.load(sample["expected"][name]).astype(float)
            if actual.squeeze().shape != expected.squeeze().shape:
                print(f"{name!r}: shape {actual.shape}, expected {expected.shape}")
                status = 1
                continue
            actual = actual.reshape(expected.shape)
            with np.errstate(invalid="ignore"):
                is_close = np.abs(actual - expected) <= np.load(sample["allowed"][name])
            is_wrong = ~(np.isnan(expected) | (actual == expected) | is_close)
            print(f"{name!r}: {is_wrong.sum()} of {expected.size} values are not as expected")
            status |= bool(is_wrong.any())
    return status


if __name__ == "__main__":
    sys.exit(main())
