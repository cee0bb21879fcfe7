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
    os.chdir(Path(__file__).resolve().parent)
    case = json.loads(Path("case.json").read_text(encoding="utf-8"))
    probe = runpy.run_path("probe.py")
    print(case["module"], probe["start"](case["module"])["version"], flush=True)
    request = {"model": "model.onnx", "outputs": case["outputs"], "plugins": []}
    request["all_feeds"] = [trial["inputs"] for trial in case["trials"]]
    handle = probe["load"](request)
    status = 0
    for trial in case["trials"]:
        feeds = {name: np.load(file) for name, file in trial["inputs"].items()}
        request["aids"] = probe["ways"](feeds)[0]
        for name, actual in zip(case["outputs"], probe["run"](handle, feeds, request)):
            if name not in trial["expected"]:
                continue
            expected = np.load(trial["expected"][name]).astype(float)
            if actual.squeeze().shape != expected.squeeze().shape:
                print(f"{name!r}: shape {actual.shape}, expected {expected.shape}")
                status = 1
                continue
            error, peak = np.abs(actual.squeeze() - expected.squeeze()).max(), np.abs(expected).max()
            print(f"{name!r}: largest error {error:.3g}, in values up to {peak:.3g}")
            status |= not error <= case["tolerance"] * peak
    return status


if __name__ == "__main__":
    sys.exit(main())
