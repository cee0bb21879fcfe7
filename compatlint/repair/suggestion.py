"""Gives each finding that --fix may cure the command to run."""

from __future__ import annotations

import shlex

from compatlint.options import Options
from compatlint.repair.rewrite import find_rewrite
from compatlint.results import Result


def suggest_commands(result: Result, options: Options) -> None:
    words = [
        "compatlint",
        f"./{result.model}" if result.model.startswith("-") else result.model,
        "--target",
        result.target,
    ]
    words += [f"--dim={name}={size}" for name, size in options.dims.items()]
    words += [f"--shape={name}:{'x'.join(str(size or -1) for size in shape)}" for name, shape in options.shapes.items()]
    words += [f"--host={options.host}"] * bool(options.host)
    paths = {
        "python": options.pythons,
        "inputs": [options.inputs],
        "rules": options.rule_folders,
        "plugin": options.plugins,
    }
    words += [f"--{flag}={path}" for flag, given in paths.items() for path in given if path]
    command = shlex.join([*words, "--fix"])
    for finding in result.findings:
        if finding.status == "refuted":
            finding.fix = None
        elif finding.effect != "usage" and (finding.fix or (finding.node and finding.rule.endswith("/unpredicted"))):
            finding.command = command + " --unsafe-fixes" * bool(finding.fix and find_rewrite(finding.fix).unsafe)
