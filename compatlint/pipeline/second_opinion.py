"""Adds what a related runtime does with the model to a result. It confirms nothing and decides no verdict."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from compatlint.predict.schema import Rule
from compatlint.results import Finding, Result


def with_second_opinion(result: Result, other: Result, related_rules: Iterable[Rule]) -> Result:
    """Returns the result with notes from `other`, the related runtime's result.

    The runtimes are known to differ where the target's rules cover a cause or a node and yet find no error. They cover
    the cause of each of the `related_rules` that extends one of them.
    """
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
    covered = {rule.id for rule in related_rules if rule.extends and rule.category != "unpredicted"}
    places = {_place(finding) for finding in result.findings if finding.node or finding.severity == "error"}
    news = [finding for place, finding in refused.items() if place not in places and finding.rule not in covered]
    for finding in news:
        message = f"second opinion: {other.runtime} fails here ({finding.message})"
        findings.append(replace(finding, severity="note", status="predicted", message=message, fix=None))
    if not refused and result.errors:
        outcome = "builds this model, but the two are known to differ, so the errors stand"
    elif not refused:
        outcome = "builds this model"
    elif news or not refused.keys().isdisjoint(map(_place, result.errors)):
        outcome = "does not build this model"
    else:
        outcome = "does not build this model, but only where the two are known to differ"
    return replace(result, findings=findings, notes=[*result.notes, f"{label}: it {outcome}."])


def _place(finding: Finding) -> str | None:
    return finding.node.path if finding.node else None
