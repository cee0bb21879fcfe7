"""SARIF 2.1.0, with the fields that GitHub code scanning requires."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from compatlint.report import summary, wording
from compatlint.report.causes import Group
from compatlint.report.context import ReportContext
from compatlint.report.wording import plain
from compatlint.results import SEVERITIES, Finding, Result
from compatlint.version import __version__

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# GitHub tells alerts apart by the first key alone. Left to itself, it hashes a model's first line for all of them.
_FINGERPRINTS = ("primaryLocationLineHash", "compatlint/v1")
_NOT_CHECKED = "compatlint/not-checked"
_MAX_RESULTS = 25_000
_MAX_DESCRIPTION = 1024


def render(results: Sequence[Result], verbose: bool, context: ReportContext) -> str:
    """Returns the results as a SARIF log with one run."""
    pairs = [(r, f) for r in results for f in r.findings if f.counts or (verbose and f.suppressed)]
    # An upload closes every alert that it omits, so an unchecked model needs an alert or it would look clean.
    pairs = [(r, _not_checked(r.error)) for r in results if r.error] + pairs
    pairs = sorted(pairs, key=lambda pair: SEVERITIES.index(pair[1].severity))[:_MAX_RESULTS]
    rules = [_rule(finding, context) for finding in {f.rule: f for _, f in pairs}.values()]
    failures = [
        {
            "level": "error",
            "message": {"text": _text(r.error)},
            "locations": [_location(wording.repository_path(r.model))],
        }
        for r in results
        if r.error
    ]
    warnings = [
        {"level": "warning", "message": {"text": _text(summary.fallback_warning(target, reason))}}
        for target, reason in summary.fallbacks(results).items()
    ]
    run = {
        "tool": {"driver": {"name": "compatlint", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not failures, "toolExecutionNotifications": failures + warnings}],
        "results": [_result(result, finding) for result, finding in pairs],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _not_checked(cause: str) -> Finding:
    return Finding(rule=_NOT_CHECKED, severity="error", effect="load", message=cause, title="A model was not checked")


def _text(words: str) -> str:
    """Escapes text for a SARIF message, where square brackets are links and braces are placeholders."""
    return plain(words).translate({ord(c): f"\\{c}" for c in "\\[]"} | {ord(c): 2 * c for c in "{}"})


def _rule(finding: Finding, context: ReportContext) -> dict[str, Any]:
    why = context.descriptions.get(finding.rule, finding.title)
    advice = f"Run `compatlint explain {finding.rule}` for the remedy and an example."
    return {
        "id": finding.rule,
        "shortDescription": {"text": wording.truncate(finding.title, _MAX_DESCRIPTION)},
        "fullDescription": {"text": wording.truncate(why, _MAX_DESCRIPTION)},
        "help": {"text": why if finding.rule == _NOT_CHECKED else f"{why}\n\n{advice}"},
    }


def _location(path: str, line: int = 1) -> dict[str, Any]:
    uri = Path(path).as_uri() if Path(path).is_absolute() else quote(path, errors="surrogateescape")
    region = {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": 1}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _result(result: Result, finding: Finding) -> dict[str, Any]:
    path = wording.repository_path(result.model)
    where = f" at {wording.node_label(finding.node)}" if finding.node else ""
    lines = [
        f"{path} on {result.target}: {finding.message}{where}",
        *(f"{k}: {text}" for k, text in Group([finding]).details(with_command=True) if finding.rule != _NOT_CHECKED),
    ]
    identity = "\0".join([path, result.target, finding.fingerprint]).encode(errors="replace")
    entry = {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": "\n".join(map(_text, lines))},
        "locations": [_location(path)],
        "partialFingerprints": dict.fromkeys(_FINGERPRINTS, hashlib.sha256(identity).hexdigest()[:32]),
        "properties": {"target": result.target, "status": finding.status, "effect": finding.effect},
    }
    if source := wording.source_in_repository(finding.node):
        entry |= {"locations": [_location(*source)], "relatedLocations": [{"id": 1, **_location(path)}]}
    if finding.suppressed:
        entry["suppressions"] = [{"kind": "external", "justification": plain(finding.suppressed)}]
    return entry
