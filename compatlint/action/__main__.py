"""Turns the Action's inputs into a command line, and the report into a job summary and outputs."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from compatlint import cli
from compatlint.action import git, runner, selection
from compatlint.config import Config, find_config
from compatlint.discovery import find_models, weights_of
from compatlint.errors import UsageError
from compatlint.guard import OutputGuard
from compatlint.report import console, render, summary


def main() -> int:
    """Runs the Action's check and returns its exit status."""
    folder = Path(tempfile.mkdtemp(prefix="compatlint-report-", dir=os.environ.get("RUNNER_TEMP")))
    try:
        return _run(folder)
    except BaseException:  # on success the reports are kept for later steps
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _run(folder: Path) -> int:
    config = find_config(Path.cwd())
    paths = [line.strip() for line in runner.get_input("paths").splitlines() if line.strip()]
    models = find_models(paths or config.paths or ["."], config.is_excluded)
    changed = git.changed_files(runner.event()) if runner.get_input("changed-only", "true").lower() == "true" else None
    chosen = models if changed is None else selection.affected(models, changed, config)
    reports = {"json": folder / "report.json", "markdown": folder / "summary.md"}
    sarif, staged = runner.get_input("sarif"), folder / "report.sarif"
    if sarif and chosen == models:
        reports["sarif"] = staged
    elif sarif:
        # Code scanning closes every alert that an upload omits, so the SARIF file needs a run on all the models.
        console.show("::group::Every model, for code scanning\n")
        status = _check(models, {"sarif": staged}, config)
        console.show("::endgroup::\n")
        if not staged.exists():
            return status
    status = _check(chosen, reports, config, "--format=github")
    if reports["json"].exists():
        if sarif:
            OutputGuard().write_text(Path(sarif), staged.read_text(encoding="utf-8"), "the sarif report")
        runner.add_summary(reports["markdown"].read_text(encoding="utf-8"))
        runner.set_outputs({**_outcome(reports["json"]), "report": reports["json"], "sarif": sarif})
    return status


def _check(models: list[str], reports: Mapping[str, Path], config: Config, *flags: str) -> int:
    if not models:
        console.show("No model changed.\n")
        for name, file in reports.items():
            OutputGuard().write_text(file, render(name, []), f"the {name} report")
        return 0
    git.pull_pointers(map(Path, models))
    git.pull_pointers([*config.inputs, *(file for model in models for file in weights_of(Path(model)))])
    formats = [f"--format={name}={file}" for name, file in reports.items()]
    return cli.run([*flags, *formats, *_options(), "--", *models])


def _options() -> list[str]:
    options = [f"--target={target}" for target in runner.get_input("targets").replace(",", " ").split()]
    options += [f"--{flag}={value}" for flag in ("probe", "fail-on") if (value := runner.get_input(flag))]
    try:
        return options + shlex.split(runner.get_input("args"))
    except ValueError as error:
        raise UsageError(f"the input `args`: {error}") from None


def _outcome(report: Path) -> dict[str, object]:
    results = json.loads(report.read_bytes())["results"]
    findings = [finding for result in results for finding in result["findings"]]
    return {
        "verdict": min((result["verdict"] for result in results), key=summary.WORST_FIRST.index, default="compatible"),
        "evidence": min((result["evidence"] for result in results), key=summary.WEAKEST_FIRST.index, default=""),
        "models": len({result["model"] for result in results}),
        "errors": sum(f["severity"] == "error" and f["status"] != "refuted" and not f["suppressed"] for f in findings),
    }


if __name__ == "__main__":
    cli.launch(main)
