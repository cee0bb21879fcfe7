"""A model on the way from the original to its repair."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from compatlint.repair.candidate import Candidate
from compatlint.repair.plan import Lineage, Step, place_of
from compatlint.repair.verify import Verification
from compatlint.results import Finding, Result


@dataclass(frozen=True, eq=False)
class State:
    """`findings` has a list for each target. Until the state is settled they are only what the rules predict.

    A settled state has been proved against the original and checked as the original was, and has `results`.
    """

    candidate: Candidate
    findings: list[list[Finding]]
    steps: list[Step] = field(default_factory=list)
    lineage: Lineage = field(default_factory=dict)
    pins: list[str] = field(default_factory=list)
    parent: State | None = None
    results: list[Result] | None = None
    verification: Verification = field(default_factory=Verification)

    @property
    def faults(self) -> list[Finding]:
        return [finding for own in self.findings for finding in own if _is_fault(finding)]

    @property
    def faulty(self) -> list[bool]:
        return [any(map(_is_fault, own)) for own in self.findings]

    @property
    def failing(self) -> list[bool]:
        return [any(_is_fault(finding) and finding.severity == "error" for finding in own) for own in self.findings]

    @property
    def ancestry(self) -> Iterator[State]:
        """This state, and those before it."""
        state: State | None = self
        while state:
            yield state
            state = state.parent

    def history(self, finding: Finding) -> tuple[Step, ...]:
        return self.lineage.get(self.place(finding), ())

    def place(self, finding: Finding) -> str:
        return place_of(self.candidate.plan.model.by_path[finding.node.path]) if finding.node else ""

    @property
    def badness(self) -> tuple[int, ...]:
        """Failing targets, errors, warnings, changes. Faults in one node's replacement count as one."""
        origins = {(f.severity, h[0].place if (h := self.history(f)) else self.place(f) or f.rule) for f in self.faults}
        counts = Counter(severity for severity, _ in origins)
        return sum(self.failing), counts["error"], counts["warning"], len(self.steps)


def _is_fault(finding: Finding) -> bool:
    """An error, or a warning that the runtime showed or that a rewrite may cure."""
    if not finding.counts or finding.effect == "usage" or finding.severity == "note":
        return False
    return finding.severity == "error" or finding.status == "confirmed" or bool(finding.fix)
