"""Turns the Action's inputs into a command line, and the report into a job summary and outputs."""

from __future__ import annotations

import json
import os
import shlex
import sys
import tempfile
from pathlib import Path
from typing import Any

from compatlint import cli
from compatlint.action import git
from compatlint.atomic import write_text
from compatlint.config import FILE_NAMES, Config, find_config
from compatlint.discovery import affected_models, find_models, weights_of
from compatlint.errors import CompatlintError, UsageError
from compatlint.report import console, render

_WORST_FIRST = ("unknown", "invalid", "incompatible", "compatible")


def _input(name: str, default: str = "") -> str:
    return os.environ.get(f"INPUT_{name}", "").strip() or default


def _append(variable: str, text: str) -> None:
    if file := os.environ.get(variable):
        with Path(file).open("a", encoding="utf-8") as out:
            out.write(text)


def _event() -> dict[str, Any]:
    path = Path(os.environ.get("GITHUB_EVENT_PATH", ""))
    return json.loads(path.read_bytes()) if path.is_file() else {}


def _select(config: Config) -> list[str]:
    paths = [line.strip() for line in _input("PATHS", ".").splitlines() if line.strip()]
    models = find_models(paths, config.is_excluded)
    changed = git.changed_files(_event()) if _input("CHANGED_ONLY", "true").lower() == "true" else None
    settings = [config.baseline, *config.rule_folders, *(config.root / name for name in FILE_NAMES)]
    # A change of targets, rules or baseline can change the answer for any model.
    if changed is None or any(Path(name).resolve().is_relative_to(s) for name in changed for s in settings if s):
        return models
    affected = {Path(model).absolute() for model in affected_models(changed)}
    return [model for model in models if Path(model).absolute() in affected or not os.path.lexists(model)]


def _options() -> list[str]:
    options = [f"--target={target}" for target in _input("TARGETS").replace(",", " ").split()]
    options += [
        f"--{flag}={value}" for flag in ("probe", "fail-on") if (value := _input(flag.upper().replace("-", "_")))
    ]
    try:
        return options + shlex.split(_input("ARGS"))
    except ValueError as error:
        raise UsageError(f"the input `args`: {error}") from None


def main() -> int:
    folder = Path(tempfile.mkdtemp(prefix="compatlint-report-", dir=os.environ.get("RUNNER_TEMP")))
    reports = {"json": folder / "report.json", "markdown": folder / "summary.md"}
    if sarif := _input("SARIF"):
        reports["sarif"] = Path(sarif)
    status = 0
    if models := _select(find_config(Path.cwd())):
        git.pull_pointers(map(Path, models))
        git.pull_pointers(file for model in models for file in weights_of(Path(model)))
        formats = [f"--format={name}={file}" for name, file in reports.items()]
        status = cli.run(["--format=github", *formats, *_options(), "--", *models])
    else:
        console.show("No model changed.\n")
        for name, file in reports.items():
            write_text(file, render(name, []))
    if not reports["json"].exists():
        return status
    results = json.loads(reports["json"].read_bytes())["results"]
    findings = [finding for result in results for finding in result["findings"]]
    outputs = {
        "verdict": min((result["verdict"] for result in results), key=_WORST_FIRST.index, default="compatible"),
        "models": len({result["model"] for result in results}),
        "errors": sum(f["severity"] == "error" and f["status"] != "refuted" and not f["suppressed"] for f in findings),
        "report": reports["json"],
        "sarif": " ".join(sarif.splitlines()),
    }
    _append("GITHUB_STEP_SUMMARY", reports["markdown"].read_text(encoding="utf-8"))
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except CompatlintError as failure:
        console.complain(str(failure))
        sys.exit(2)
