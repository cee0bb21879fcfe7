"""The report for programs. `report.schema.json`, beside this file, describes it."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict

from compatlint.report.wording import steps_by_model
from compatlint.results import Result
from compatlint.version import __version__

SCHEMA_VERSION = 1


def render(results: Sequence[Result], verbose: bool) -> str:
    """Returns the results as JSON. It always includes every finding, so `verbose` has no effect."""
    report = {
        "schema_version": SCHEMA_VERSION,
        "compatlint": __version__,
        "next": [{"model": model, **asdict(step)} for model, steps in steps_by_model(results) for step in steps],
        "results": [asdict(result) for result in results],
    }
    # A CI runner treats `##[` anywhere in a log line as a command. The escaped form parses to the same text.
    return json.dumps(report, indent=2).replace("##[", "#\\u0023[") + "\n"
