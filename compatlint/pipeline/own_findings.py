"""Builds the findings that the pipeline makes itself, and accepts findings as the user's ignores say."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from dataclasses import replace

from compatlint.options import Options
from compatlint.predict.rulebook import load_rulebook
from compatlint.predict.schema import STANDARD
from compatlint.results import Finding, Status


def model_error(name: str, message: str, identity: str, *, status: Status = "predicted") -> Finding:
    """Returns an error of the built-in rule `onnx/NAME`. A baseline accepts it as long as `identity` is the same."""
    rule = load_rulebook(STANDARD).rules[f"{STANDARD}/{name}"].rule
    fingerprint = hashlib.sha256(f"{rule.id}\0{identity}".encode(errors="replace")).hexdigest()[:16]
    return rule.finding(severity="error", effect="wrong", status=status, message=message, fingerprint=fingerprint)


def with_ignores(findings: Iterable[Finding], options: Options, target: str) -> list[Finding]:
    """Returns the findings, with the reason on each that an ignore accepts."""

    def accepted(finding: Finding) -> Finding:
        reason = next((ignore.reason for ignore in options.ignores if ignore.covers(finding, target)), None)
        return replace(finding, suppressed=reason) if reason else finding

    return [*map(accepted, findings)]
