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
from compatlint.action.base import copy_earlier_versions
from compatlint.config import Config, find_config
from compatlint.discovery import canonical, weights_of
from compatlint.errors import UsageError
from compatlint.guard import OutputGuard
from compatlint.planning import require_repairs_inside, select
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
    models, (commit, changed) = _models(config), _history()
    is_narrowed = commit and runner.get_input("changed-only", "true").lower() == "true"
    chosen = selection.affected(models, changed, config) if is_narrowed else models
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
    flags = ["--format=github"]
    if commit and chosen:
        copy_earlier_versions(chosen, changed, commit, config, folder / "base")
        flags.append(f"--base={folder / 'base'}")
    status = _check(chosen, reports, config, *flags)
    shutil.rmtree(folder / "base", ignore_errors=True)
    if reports["json"].exists():
        if sarif:
            OutputGuard().write_text(Path(sarif), staged.read_text(encoding="utf-8"), "the sarif report")
        runner.add_summary(reports["markdown"].read_text(encoding="utf-8"))
        runner.set_outputs({**_outcome(reports["json"]), "report": reports["json"], "sarif": sarif})
    return status


def _models(config: Config) -> list[str]:
    """Returns the models that the Action is responsible for, with the sources and the files of their artifacts."""
    paths = [line.strip() for line in runner.get_input("paths").splitlines() if line.strip()]
    # With artifacts alone, there is no target to check any other model on.
    has_targets = any(table.targets for table in (config.content, *config.content.override)) or any(
        option.startswith(("-t", "--target")) for option in _options()
    )
    everything = ["."] if has_targets or not config.artifacts else []
    found = select(config, paths or config.paths or everything, None)
    if not paths and "--fix" in _options():
        require_repairs_inside(config, found.models, in_place="--in-place" in _options())
    artifacts = found.artifacts if paths else config.artifacts
    files = [*found.models, *(file for each in artifacts for file in (each.artifact.source, each.artifact.path))]
    return list({canonical(file): file for file in files}.values())


def _history() -> tuple[str | None, list[str]]:
    """Returns the base commit, if there is one, and the files that have changed since."""
    try:
        commit = git.base_commit(runner.event())
        return commit, git.changed_files(commit) if commit else []
    except git.GitError as error:
        runner.warn(f"Every model is checked, and none is compared, because the base commit cannot be read: {error}")
        return None, []


def _pull(models: list[str], config: Config) -> None:
    """Downloads what Git LFS holds of the models, their weights and the inputs. An artifact needs its source too."""
    related = (file for each in config.artifacts_among(models) for file in (each.artifact.source, each.artifact.path))
    files = [Path(name) for name in dict.fromkeys([*models, *related])]
    git.pull_pointers(files)
    git.pull_pointers([*config.inputs, *(weights for file in files for weights in weights_of(file))])


def _check(models: list[str], reports: Mapping[str, Path], config: Config, *flags: str) -> int:
    if not models:
        console.show("No model changed.\n")
        for name, file in reports.items():
            OutputGuard().write_text(file, render(name, []), f"the {name} report")
        return 0
    _pull(models, config)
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
