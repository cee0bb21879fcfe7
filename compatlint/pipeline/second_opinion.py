"""What a related runtime does is worth knowing, but confirms nothing and decides no verdict."""

from __future__ import annotations

from dataclasses import replace

from compatlint.results import Finding, Result


def with_second_opinion(result: Result, other: Result) -> Result:
    if not other.runtime or other.error:
        return result
    label = f"Second opinion from {other.runtime}, a different runtime"
    refused = {_place(finding): finding for finding in other.errors if finding.status == "confirmed"}
    findings = [
        replace(finding, observed=f"{label}: {same.observed}")
        if finding.severity == "error" and (same := refused.get(_place(finding)))
        else finding
        for finding in result.findings
    ]
    known = set(map(_place, result.errors))
    for place, finding in refused.items():
        if place not in known:
            message = f"second opinion: {other.runtime} fails here ({finding.message})"
            findings.append(replace(finding, severity="note", status="predicted", message=message, fix=None))
    note = f"{label}: it {'does not build' if refused else 'builds'} this model."
    return replace(result, findings=findings, notes=[*result.notes, note])


def _place(finding: Finding) -> str | None:
    return finding.node.path if finding.node else None
