"""Records today's findings, so that only new ones fail a run."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

import msgspec

from compatlint.discovery import relative
from compatlint.errors import UsageError, cause_of
from compatlint.guard import OutputGuard
from compatlint.pipeline.verdict import redecided
from compatlint.results import SEVERITIES, Finding, Result
from compatlint.yamlfile import check_format

DEFAULT_NAME = "compatlint-baseline.json"
_REASON = "in the baseline"


class _Entry(msgspec.Struct, frozen=True, order=True):
    model: str  # relative to the baseline, with forward slashes
    target: str
    rule: str
    fingerprint: str


class _Baseline(msgspec.Struct):
    format: Literal[1]
    findings: list[_Entry]


def _model_key(path: Path, model: str) -> str:
    return Path(relative(model, path.absolute().parent)).as_posix()


def _entry(path: Path, result: Result, finding: Finding) -> _Entry:
    return _Entry(_model_key(path, result.model), result.target, finding.rule, finding.fingerprint)


def read_baseline(path: Path) -> set[_Entry]:
    """Reads a baseline file. Raises UsageError if it is missing or malformed."""
    if path.exists() and not path.is_file():
        raise UsageError(f"{path}: not a baseline: it is not a regular file")
    try:
        content = json.loads(path.read_text(encoding="utf-8-sig"))
        check_format(path, content)
        return set(msgspec.convert(content, _Baseline).findings)
    except FileNotFoundError:
        raise UsageError(f"{path}: no such baseline; make it with --write-baseline") from None
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise UsageError(f"{path}: not a baseline: {cause_of(error)}") from None


def apply_baseline(path: Path, results: Sequence[Result], *, is_in_memory: bool = False) -> list[Result]:
    """Returns the results with the findings that the baseline records marked as accepted.

    A model in memory has no path to look up, so it stands for the baseline's model if there is only one.
    """
    entries = read_baseline(path)
    if not is_in_memory:
        return [_with_baseline(path, entries, result, _model_key(path, result.model)) for result in results]
    models = {entry.model for entry in entries}
    if len(models) > 1:
        raise UsageError(f"{path} is for {len(models)} models, so it cannot be applied to one that has no file")
    return [_with_baseline(path, entries, result, next(iter(models), "")) for result in results]


def _with_baseline(path: Path, entries: set[_Entry], result: Result, model: str) -> Result:
    def accepted(findings: list[Finding], *models: str) -> list[Finding]:
        known = {(e.rule, e.fingerprint) for e in entries if e.model in models and e.target == result.target}
        return [
            replace(f, suppressed=_REASON) if f.counts and (f.rule, f.fingerprint) in known else f for f in findings
        ]

    notes, fixed = result.notes, result.fixed
    gone = {(e.rule, e.fingerprint) for e in entries if (e.model, e.target) == (model, result.target)}
    gone -= {(finding.rule, finding.fingerprint) for finding in result.findings}
    if gone and _is_complete(result):
        verb, them = ("occurs", "it") if len(gone) == 1 else ("occur", "them")
        notes = [*notes, f"{len(gone)} of the baseline's findings no longer {verb}; --write-baseline drops {them}."]
    if fixed:  # a check records an artifact's findings under its own path
        fixed = replace(fixed, remaining=accepted(fixed.remaining, model, _model_key(path, fixed.path or result.model)))
    after = replace(result, findings=accepted(result.findings, model), notes=notes, fixed=fixed)
    # The next steps were for the worst of the findings, so they go when those are accepted.
    return redecided(replace(after, next=[]) if _worst(after) != _worst(result) else after)


def _worst(result: Result) -> int | None:
    return min((SEVERITIES.index(f.severity) for f in result.outstanding if f.counts), default=None)


def _is_complete(result: Result) -> bool:
    return result.verdict != "unknown" and not result.unfinished


def write_baseline(path: Path, results: Sequence[Result], guard: OutputGuard) -> None:
    """Records the findings. Entries for models and targets that this run did not check in full are kept."""
    checked = {(_model_key(path, r.model), r.target) for r in results if _is_complete(r)}
    entries = {e for e in (read_baseline(path) if path.exists() else ()) if (e.model, e.target) not in checked}
    entries |= {_entry(path, result, finding) for result in results for finding in result.findings if finding.counts}
    text = json.dumps(msgspec.to_builtins(_Baseline(1, sorted(entries))), indent=2) + "\n"
    guard.write_text(path, text, "the baseline", may_replace=path)
