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
from compatlint.results import Finding, Result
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


def _model_key(path: Path, result: Result) -> str:
    return Path(relative(result.model, path.absolute().parent)).as_posix()


def _entry(path: Path, result: Result, finding: Finding) -> _Entry:
    return _Entry(_model_key(path, result), result.target, finding.rule, finding.fingerprint)


def read_baseline(path: Path) -> set[_Entry]:
    """Reads a baseline file. Raises UsageError if it is missing or malformed."""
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


def apply_baseline(path: Path, results: Sequence[Result]) -> list[Result]:
    """Returns the results with the findings that the baseline records marked as accepted."""
    entries = read_baseline(path)
    return [_with_baseline(path, entries, result) for result in results]


def _with_baseline(path: Path, entries: set[_Entry], result: Result) -> Result:
    def accepted(findings: list[Finding]) -> list[Finding]:
        return [
            replace(f, suppressed=_REASON) if f.counts and _entry(path, result, f) in entries else f for f in findings
        ]

    place, notes = (_model_key(path, result), result.target), result.notes
    gone = {e for e in entries if (e.model, e.target) == place} - {_entry(path, result, f) for f in result.findings}
    if gone and _is_complete(result):
        notes = [*notes, f"{len(gone)} of the baseline's findings no longer occur; --write-baseline drops them."]
    fixed = result.fixed and replace(result.fixed, remaining=accepted(result.fixed.remaining))
    return redecided(replace(result, findings=accepted(result.findings), notes=notes, fixed=fixed))


def _is_complete(result: Result) -> bool:
    return result.verdict != "unknown" and not result.unfinished


def write_baseline(path: Path, results: Sequence[Result], guard: OutputGuard) -> None:
    """Records the findings. Entries for models and targets that this run did not check in full are kept."""
    checked = {(_model_key(path, r), r.target) for r in results if _is_complete(r)}
    entries = {e for e in (read_baseline(path) if path.exists() else ()) if (e.model, e.target) not in checked}
    entries |= {_entry(path, result, finding) for result in results for finding in result.findings if finding.counts}
    text = json.dumps(msgspec.to_builtins(_Baseline(1, sorted(entries))), indent=2) + "\n"
    guard.write_text(path, text, "the baseline", may_replace=path)
