"""One run, from the user's request to the final results. The command line and the Python API share it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from compatlint.baseline import apply_baseline, read_baseline, write_baseline
from compatlint.config import Config
from compatlint.guard import OutputGuard
from compatlint.options import Invocation, Options
from compatlint.pipeline.batch import check_ignored_rules, guard_for, run_jobs
from compatlint.pipeline.job import Job
from compatlint.pipeline.verdict import concluded
from compatlint.planning import Planner, Selection
from compatlint.progress import Progress, silent
from compatlint.results import Result


@dataclass(frozen=True, kw_only=True)
class Run:
    """The models and artifacts to judge, and how."""

    config: Config
    invocation: Invocation
    selection: Selection
    fail_on: str
    base: Path | None = None
    baseline: Path | None = None
    writes_baseline: bool = False
    checks_names: bool = True  # whether each dim and input that a flag names must be in some model

    @cached_property
    def jobs(self) -> list[Job]:
        """The jobs. Asking for them raises UsageError for a wrong setting, before any work is done."""
        config, settings = self.config, self.invocation.settings
        folders = (*config.rule_folders, *settings.get("rule_folders", ()))
        check_ignored_rules(config.ignored_rules, folders, f"{config.path}: ")
        check_ignored_rules([ignore.rule for ignore in settings.get("ignores", ())], folders)
        if self.baseline and not self.writes_baseline:
            read_baseline(self.baseline)
        invocation = replace(self.invocation, settings={**settings, "has_baseline": bool(self.baseline)})
        return Planner(config, invocation, self.base).jobs(self.selection)

    @cached_property
    def guard(self) -> OutputGuard:
        """The guard through which the run and its reports write."""
        return guard_for(self.jobs, self.config.path, self.baseline)

    def results(self, parallel: int | None = None, progress: Progress = silent) -> list[Result]:
        """Does the work, and returns the results with the baseline applied and `ok` set."""
        sized = Options(**self.invocation.settings) if self.checks_names else None
        results = run_jobs(self.jobs, self.guard, parallel=parallel, progress=progress, sized=sized)
        if self.baseline and self.writes_baseline:
            write_baseline(self.baseline, results, self.guard)
        if self.baseline:
            results = apply_baseline(self.baseline, results, is_in_memory=self.invocation.is_in_memory)
        return [concluded(result, self.fail_on) for result in results]
