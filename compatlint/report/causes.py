"""Groups findings by cause, and describes each cause: in full, or in one line."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from compatlint.plural import count
from compatlint.report import spans
from compatlint.report.wording import node_label, source_line, truncate
from compatlint.results import SEVERITIES, Finding, NodeRef

LITERAL = ("observed", "source", "gone in", "repro")  # the details that are not our own sentences
_MAX_OBSERVED, _MAX_GIST, _MAX_MESSAGE = 600, 220, 200
_EFFECTS = {
    "load": "the model does not load",
    "run": "the model fails when run",
    "wrong": "wrong values, with no error",
    "crash": "the process crashes",
    "timeout": "the runtime hangs",
    "usage": "the calling code must allow for it",
    "policy": "it breaks a rule of this project",
}
_CATEGORY_EFFECTS = {
    "coverage": "wrong values here would have gone unnoticed",
    "artifact": "what ships is not the model in the repository",
}
_NOT_OF_A_RUNTIME = ("model", "coverage", "precision", "artifact")
# A runtime's C++ code puts a source location and a status in front of its message at each level that rethrows it.
_PLACE = r"(?:Exception from )?[\w./\\-]+\.(?:cc|cpp|cu|h|hpp):\d+:?"
_PREAMBLE = re.compile(
    rf"(?<![\w./\\-]){_PLACE}(?:.*\s{_PLACE})? (?=\S)|\[ONNXRuntimeError\] : \d+ : \w+ : (?:.*Status Message: )?"
)
_DECORATION = re.compile(
    r"\(-\d+:Unspecified error\) ?| ?in function '[^']*'|(?<!\S)> (?=:|where|'|must|Expected)|(?<!\S): "
)


@dataclass(frozen=True)
class Group:
    """The findings that share one cause."""

    findings: list[Finding]

    @cached_property
    def first(self) -> Finding:
        """The finding that represents the group: the first confirmed one, if there is any."""
        return next((f for f in self.findings if f.status == "confirmed"), self.findings[0])

    @property
    def nodes(self) -> list[NodeRef]:
        """The affected nodes, starting with that of the representative finding."""
        return [f.node for f in sorted(self.findings, key=lambda f: f is not self.first) if f.node]

    @property
    def is_minor(self) -> bool:
        """Whether this is a note that asks nothing of the user, such as one about values that seldom occur."""
        first = self.first
        return first.severity == "note" and first.effect not in ("usage", "policy") and first.category != "precision"

    @property
    def summary(self) -> str:
        """The message, with the extent, the evidence and whether a fix is available, in one line."""
        first, nodes = self.first, self.nodes
        facts = [count(len(nodes), "node")] if nodes else []
        if first.status == "confirmed":
            facts.append("confirmed")
        if first.effect == "wrong" and first.severity == "error" and first.category not in _NOT_OF_A_RUNTIME:
            facts.append("wrong values")
        if availability := self._availability():
            facts.append(availability)
        return truncate(first.message, _MAX_MESSAGE) + (f" ({', '.join(facts)})" if facts else "")

    def _availability(self) -> str:
        """Says whether a fix is available, for a cause that asks for one."""
        first = self.first
        if first.severity == "note" or first.effect == "usage" or first.category in ("coverage", "artifact"):
            return ""
        fixable = [finding for finding in self.findings if _has_a_fix(finding)]
        if not fixable:
            return "--fix may help" if any(f.command for f in self.findings) else "no fix"
        flags = [flag for finding in fixable for flag in _flags(finding)]
        words = "unsafe fix available" if "--unsafe-fixes" in flags else "fix available"
        if any(flag.startswith("--shape") for flag in flags):
            words += " at fixed sizes"
        return words if len(fixable) == len(self.findings) else f"{words} for some"

    def details(self, *, verbose: bool = False, with_command: bool = False) -> list[tuple[str, str]]:
        """Returns the evidence and the advice, as labelled lines. A report with next steps has the command there."""
        first = self.first
        observed = truncate(first.observed or "", _MAX_OBSERVED) if verbose else gist(first.observed or "")
        # Advice on doing without an operator is beside the point where a rewrite does just that.
        is_moot = first.status == "refuted" or (first.fix and first.category == "missing-operator")
        lines = [
            self._outcome(),
            ("observed", observed),
            ("together", "with " + ", ".join(map(node_label, first.related)) if first.related else ""),
            ("source", source_line(first.node) if first.node else ""),
            ("fix", _fix(first, with_command)),
            _obstacle(first),
            ("by hand" if first.fix else "help", "" if is_moot else first.remedy),
            ("gone in", first.fixed_in or ""),
            ("repro", first.repro or ""),
            ("accepted", first.suppressed or ""),
        ]
        return [(label, text) for label, text in lines if text]

    def _outcome(self) -> tuple[str, str]:
        first = self.first
        if first.status == "refuted":
            return "refuted", "the runtime handles this model"
        confirmed = sum(f.status == "confirmed" for f in self.findings)
        effect = _CATEGORY_EFFECTS.get(first.category, _EFFECTS[first.effect])
        if not confirmed and first.category in _NOT_OF_A_RUNTIME:
            return "effect", effect
        if 0 < confirmed < len(self.findings):
            return "confirmed", f"{effect} (shown at {count(confirmed, 'node')})"
        return first.status, effect


def gist(message: str) -> str:
    """Returns the essential sentence of a runtime's error, without the preamble of its C++ code."""
    essential = _PREAMBLE.sub("", message[: 10 * _MAX_OBSERVED])
    if essential != message:
        essential = " ".join(_DECORATION.sub("", essential).split())
    return truncate(essential or message, _MAX_GIST)


def _flags(finding: Finding) -> list[str]:
    return finding.unfixed.flags if finding.unfixed else []


def _has_a_fix(finding: Finding) -> bool:
    """After `--fix`, a finding may still name a rewrite that was tried and undone."""
    return bool(_flags(finding) or (finding.fix and not finding.unfixed))


def _fix(finding: Finding, with_command: bool) -> str:
    """A fix is only available here; `--fix` finds out whether it works."""
    needs_sizes = any(flag.startswith("--shape") for flag in _flags(finding))
    if finding.fix:
        available = f"{finding.fix} is available" + (", at fixed sizes" if needs_sizes else "")
    elif needs_sizes:
        available = "fixed sizes remove it"
    else:
        available = "`--fix` tries the rewrites that suit this node" if finding.command and finding.node else ""
    if with_command and finding.command:
        return spans.code(finding.command) + (f" ({available})" if available else "")
    return available


def _obstacle(finding: Finding) -> tuple[str, str]:
    """Says why plain `--fix` would leave a finding, unless the line on its fix, or the lack of one, already does."""
    unfixed = finding.unfixed
    if not unfixed or unfixed.reason in ("no-rewrite", "needs-sizes") or finding.status == "refuted":
        return "", ""
    return "caveat" if unfixed.flags else "no fix", unfixed.message


def groups(findings: Iterable[Finding], verbose: bool = False, *, by_remedy: bool = True) -> list[Group]:
    """Groups findings by cause, worst first. Refuted and accepted findings are omitted unless `verbose`.

    With `by_remedy`, a cause is split where its effect, its fix or the version that ends it differ.
    """
    grouped: dict[object, list[Finding]] = {}
    for finding in findings:
        if finding.counts or verbose:
            is_catch_all = finding.category in ("unpredicted", "missing-operator") or not finding.node
            cause = finding.rule, finding.severity, finding.counts, is_catch_all and finding.message
            remedy = finding.effect, finding.fixed_in, finding.unfixed and finding.unfixed.reason
            grouped.setdefault((cause, remedy if by_remedy else None), []).append(finding)
    return sorted(map(Group, grouped.values()), key=lambda g: (not g.first.counts, SEVERITIES.index(g.first.severity)))
