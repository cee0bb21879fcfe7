"""Checks many models, sharing runtimes between them."""

from __future__ import annotations

import logging
import os
import queue
import textwrap
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from compatlint.errors import CompatlintError, UsageError, cause_of
from compatlint.guard import OutputGuard
from compatlint.options import Options, did_you_mean
from compatlint.pipeline.job import Job
from compatlint.progress import Kind, Progress, silent
from compatlint.results import Result
from compatlint.runtimes.pool import Pool, ResolvedTarget
from compatlint.targets import parse_targets

_log = logging.getLogger(__name__)
_MODELS_PER_JOB = 4  # fewer do not repay starting another pair of runtimes
_MAX_DEFAULT_JOBS = 4


def guard_for(jobs: Sequence[Job], *other_inputs: Path | None) -> OutputGuard:
    """Returns a guard that protects every file that the jobs read."""
    read = (path for job in jobs for path in (job.options.inputs, *job.options.rule_folders, *job.options.plugins))
    bases = (base for job in jobs for base in job.bases.values())
    return OutputGuard((Path(job.path) for job in jobs), dict.fromkeys([*read, *bases, *other_inputs]))


def run_jobs(
    jobs: Sequence[Job],
    guard: OutputGuard,
    *,
    parallel: int | None = None,
    progress: Progress = silent,
    sized: Options | None = None,
) -> list[Result]:
    """Runs the jobs, and returns the results in order. Each dim and input that `sized` names must be in some model."""
    for job in jobs:
        _check_options(job.options)
    probed = sum(job.options.probe != "never" for job in jobs)
    if any(job.options.host for job in jobs):  # how many a board has room for is not known here
        parallel = parallel or 1
    count = min(parallel or min(os.cpu_count() or 1, _MAX_DEFAULT_JOBS, probed // _MODELS_PER_JOB), probed)
    pools = [Pool(progress) for _ in range(max(count, 1))]
    idle: queue.SimpleQueue[Pool] = queue.SimpleQueue()

    def run(index: int) -> list[Result]:
        job, pool = jobs[index], idle.get()
        label = f"[{index + 1}/{len(jobs)}] {job.path}" if len(jobs) > 1 else job.path

        def labelled(kind: Kind, message: str) -> None:
            progress(kind, f"{label}: {message}" if kind != "notice" else message)

        pool.progress = labelled
        try:
            return _run_job(job, pool, guard)
        finally:
            idle.put(pool)

    # Threads are enough: the heavy work happens in the runtimes' processes.
    threads = ThreadPoolExecutor(len(pools))
    try:
        for pool in pools:
            idle.put(pool)
        if sized and (sized.dims or sized.shapes or sized.ranges or sized.state):
            _check_names(jobs, sized)
        batches = (map if len(pools) == 1 else threads.map)(run, range(len(jobs)))
        return [result for batch in batches for result in batch]
    finally:
        for pool in pools:
            pool.abort()
        threads.shutdown(cancel_futures=True)
        for pool in pools:
            pool.close()


def check_ignored_rules(patterns: Sequence[str], folders: tuple[Path, ...], place: str = "") -> None:
    """Raises UsageError for a pattern that matches no rule. `place` goes in front of the message."""
    if patterns:
        from compatlint.predict.rulebook import all_rules

        known = all_rules(folders)
        for pattern in patterns:
            if not any(fnmatchcase(rule, pattern) for rule in known):
                raise UsageError(f"{place}ignore: no rule is called {pattern!r}.{did_you_mean(pattern, known)}")


def _check_options(options: Options) -> None:
    if not options.targets:
        raise UsageError("name a target, such as --target opencv@4.10, or list `targets` in compatlint.toml")
    parse_targets(options.targets)
    if options.probe == "never" and not options.use_rules:
        raise UsageError("--no-rules with --probe never leaves nothing to check with")
    for plugin in () if options.host else options.plugins:
        if not plugin.is_file():
            raise UsageError(f"--plugin {plugin}: no such file")


def _check_names(jobs: Sequence[Job], sized: Options) -> None:
    from compatlint.inputs.sizes.choose import unmatched_names
    from compatlint.model.io.load import load

    unmatched: dict[str, str] | None = None
    for job in jobs:
        try:
            missing = unmatched_names(load(Path(job.path)), sized)
        except Exception:  # reported with the model's result
            continue
        unmatched = {key: f"{job.path}: {missing[key]}" for key in missing if unmatched is None or key in unmatched}
        if not unmatched:
            return
    if unmatched:
        raise UsageError(next(iter(unmatched.values())))


def _resolve(job: Job, pool: Pool) -> list[ResolvedTarget]:
    targets = parse_targets(job.options.targets)
    if job.options.probe != "never" and any(target.backend.evidence == "executed" for target in targets):
        pool.reference.start()
    return list({r.target.name: r for r in (pool.resolve(target, job.options) for target in targets)}.values())


def _run_job(job: Job, pool: Pool, guard: OutputGuard) -> list[Result]:
    run = partial(_run_on_file, pool=pool, guard=guard)
    if job.artifact:
        from compatlint.pipeline.artifacts import run_artifact

        results = run_artifact(job, job.artifact, run)
    else:
        results = run(job)
    if job.bases:
        from compatlint.pipeline.changes import with_changes

        results = with_changes(results, job, pool, run)
    return [replace(result, notes=[*result.notes, *job.notes]) for result in results]


def _run_on_file(job: Job, pool: Pool, guard: OutputGuard) -> list[Result]:
    if not os.path.lexists(job.path) or Path(job.path).is_dir():  # no reason to install a runtime
        error = f"{job.path}: {'no .onnx files in this folder' if Path(job.path).is_dir() else 'no such file'}"
        return [Result(model=job.path, target=t.name, error=error) for t in parse_targets(job.options.targets)]
    resolved = _resolve(job, pool)
    # Imported only now, so that onnx loads while the runtimes start.
    from compatlint.pipeline.single import check_model
    from compatlint.predict.rulebook import load_rulebook
    from compatlint.repair.advice.commands import Commands

    for each in resolved:  # a mistake in a rule file is the run's problem, not this model's
        load_rulebook(each.target.backend.name, job.options.rule_folders)
    try:
        commands = Commands(job.path, job.options, job.invocation, job.artifact, job.output)
        check = partial(check_model, job.path, job.options, job.fix, resolved, pool, guard, commands)
        with suppress(SystemError):  # Python 3.11 raises it, rarely, when two threads parse at once, as NumPy does
            return check()
        pool.close()
        return check()
    except (CompatlintError, OSError) as error:
        cause = cause_of(error)
    except UnicodeDecodeError:  # protobuf reads such a name, and refuses to write it
        cause = "it holds a name that is not UTF-8, so it is most likely damaged"
    except MemoryError:
        cause = "there is not enough memory to check it"
    except Exception as error:  # a mistake of ours costs this model, and not the others
        _log.debug("internal error", exc_info=True)
        pool.close()  # a worker may be in mid-answer; each starts again when it is next asked
        gist = textwrap.shorten(f"{type(error).__name__}: {error}", 200, placeholder="...")
        cause = f"compatlint itself failed on this model ({gist}); --debug shows where"
    return [Result(model=job.path, target=each.target.name, error=f"{job.path}: {cause}") for each in resolved]
