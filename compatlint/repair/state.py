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
    """A candidate model, its findings, and the steps that led to it.

    `findings` has a list for each target. At first they are only what the rules predict.
    Once the state has been verified against the original and checked as the original was, it has `results`.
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
        """The findings of all targets that the repair should remove."""
        return [finding for own in self.findings for finding in own if _is_fault(finding)]

    @property
    def faulty(self) -> list[bool]:
        """For each target, whether it has a fault."""
        return [any(map(_is_fault, own)) for own in self.findings]

    @property
    def failing(self) -> list[bool]:
        """For each target, whether it has an error."""
        return [any(_is_fault(finding) and finding.severity == "error" for finding in own) for own in self.findings]

    @property
    def ancestry(self) -> Iterator[State]:
        """This state, and those before it."""
        state: State | None = self
        while state:
            yield state
            state = state.parent

    def history(self, finding: Finding) -> tuple[Step, ...]:
        """Returns the steps that made the finding's node."""
        return self.lineage.get(self.place(finding), ())

    def place(self, finding: Finding) -> str:
        """Returns the name of the first output of the finding's node."""
        return place_of(self.candidate.plan.model.by_path[finding.node.path]) if finding.node else ""

    @property
    def badness(self) -> tuple[int, ...]:
        """Orders states by failing targets, errors, warnings and changes. Faults in one replacement count as one."""
        origins = {(f.severity, h[0].place if (h := self.history(f)) else self.place(f) or f.rule) for f in self.faults}
        counts = Counter(severity for severity, _ in origins)
        return sum(self.failing), counts["error"], counts["warning"], len(self.steps)


def _is_fault(finding: Finding) -> bool:
    """An error, or a warning that the runtime showed or that a rewrite may fix."""
    if not finding.counts or finding.effect == "usage" or finding.severity == "note":
        return False
    return finding.severity == "error" or finding.status == "confirmed" or bool(finding.fix)
