"""Applies one rewrite to one graph, and compares the result with the original in ONNX Runtime.

Nothing here comes from compatlint's own proof, so a fault in that cannot hide a fault in a rewrite.
"""

import importlib
import re
from pathlib import Path

CHOICE = re.compile(r"\$\{([^{}]*)\}")


def all_cases():
    """For each rewrite, its cases from every `cases*.py` in this folder."""
    gathered = {}
    for file in sorted(Path(__file__).parent.glob("cases*.py")):
        for name, cases in importlib.import_module(f"tests.repair.{file.stem}").CASES.items():
            gathered.setdefault(name, []).extend(cases)
    return gathered
