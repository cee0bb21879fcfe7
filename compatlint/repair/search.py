"""The search for a repair: rewrite by the rules, then verify and probe, and undo whatever does not help."""

from __future__ import annotations

import logging
from dataclasses import dataclass, replace

from compatlint.budget import Budget, OutOfTimeError
from compatlint.progress import Progress
from compatlint.reference.reference import Reference
from compatlint.repair.candidate import Candidate, Checker, Flaw, save_candidate
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.pinning import fold_static_shapes, pin_sizes
from compatlint.repair.plan import Lineage, Refusal, Round, RuleFixes, Step
from compatlint.repair.state import State
from compatlint.repair.verify import Verifier
from compatlint.results import Finding, Result

_log = logging.getLogger(__name__)
_MAX_ROUNDS = 40
_MAX_WORK_ON_A_PARTIAL_REPAIR = 8000  # in nodes, over all rounds
_SHARE_FOR_REWRITING = 0.5  # of the time that is left; the rest is for verifying the result


@dataclass(frozen=True)
class DeadEnd:
    """An error in the nodes that `rewrite` wrote, and the rewrites that declined to fix it."""

    rewrite: str
    fault: Finding
    refusals: list[Refusal]


def _is_shown_warning(finding: Finding) -> bool:
    return finding.counts and (finding.status, finding.severity) == ("confirmed", "warning") and bool(finding.fix)


class Search:
    """Finds the best repair that passes verification.

    Rounds of rewriting are judged by the rules alone, which is cheap. Only when the rules find nothing more to do is
    the model verified against the original, and probed. What the probe finds starts further rounds. A step that fails
    verification or leads to a dead end is banned, and the search returns to the state before it.
    """

    def __init__(
        self,
        original: Reference,
        results: list[Result],
        checker: Checker,
        allows_unsafe: bool,
        budget: Budget,
        progress: Progress,
    ) -> None:
        self.original, self.checker, self.allows_unsafe = original, checker, allows_unsafe
        self.budget, self.progress, self.verifier = budget, progress, Verifier(original)
        self.origin = State(Candidate(original), [result.findings for result in results], results=results)
        self.banned: set[Step] = set()
        self.dead_ends: dict[str, list[DeadEnd]] = {}  # by the place that was rewritten
        self._fixes = RuleFixes([result.target for result in results], original.options.rule_folders)
        self.rolled_back: list[str] = []
        self.notes: list[str] = []
        self._refuted: set[tuple[int, str, str]] = set()
        self._candidates: list[Candidate] = []
        self._rounds = 0
        self._best = self.origin
        self._guesses: set[str] | None = None

    def run(self) -> State:
        """Returns the best state that was verified and probed, or `origin` if none is better."""
        self._remember_refutations(self.origin)
        try:
            self._improve(self._pinned())
            self._drop_needless_guesses()
        except OutOfTimeError:
            if self._best.faults or self._best is self.origin:
                self.notes.append("The time budget ran out, so the repair may be incomplete; --budget allows more.")
        return self._best

    def round_at(self, state: State, findings: list[Finding]) -> tuple[Round, Lineage]:
        """Rewrites a copy of the state's model for the findings, and returns the round and the copy's lineage."""
        plan = self._round(state)
        return plan, plan.treat(findings)

    def _round(self, state: State) -> Round:
        editor = state.candidate.editor()
        return Round(editor, self._fixes, state.lineage, self.banned, self.allows_unsafe, self._guesses)

    def _improve(self, current: State) -> None:
        """Rewrites, verifies and probes until nothing more can be done, and keeps the best state that was probed."""
        while not (reached := self._descend(current, self._best)).results:
            current = self._verified(self._tidied(reached))
            is_asked_for = current.pins and self._best is self.origin
            if current.results and (is_asked_for or current.badness < self._best.badness) and not self._harms(current):
                self._best = current
            self.budget.check()
            if current.results and self._should_give_up(current):
                break

    def _drop_needless_guesses(self) -> None:
        """Where guesses were piled on one node until it worked, tries once more with only the last of them."""
        best = self._best
        guesses = ([step for step in history if step.is_guess] for history in best.lineage.values())
        spare = {step for piled in guesses for step in piled[:-1]}
        needed = {step.rewrite for step in best.steps if step.is_guess and step not in spare}
        if spare and not best.faults:
            self.banned, self._guesses = self.banned | spare, needed
            self._improve(next(state for state in best.ancestry if spare.isdisjoint(state.steps)))

    def _tidied(self, state: State) -> State:
        """The state without the nodes and the constants that its steps have made useless, unless the rules object."""
        plan = self._round(state)
        lineage = plan.tidy(self.original.model.graph)
        tidied = self._after(state, plan.editor, plan.steps, lineage) if plan.steps else None
        return tidied if isinstance(tidied, State) and tidied.badness[:3] <= state.badness[:3] else state

    def _pinned(self) -> State:
        options = self.original.options
        editor = self.origin.candidate.editor() if options.dims or options.shapes else None
        if not editor or not (pins := pin_sizes(editor)):
            return self.origin
        if (problem := self.original.problem) and problem.is_curable and not self.original.planned.problem:
            self.notes.append(f"The sizes were not pinned: {problem.reason}.")
            return self.origin
        pinned = self._after(self.origin, editor, [], {})
        if isinstance(pinned, Flaw):
            self.notes.append(f"The sizes were not pinned: {pinned.reason}.")
            return self.origin
        pinned = replace(pinned, pins=pins)
        # The shape arithmetic that the pins have made constant is folded, unless that makes a target worse.
        editor = pinned.candidate.editor()
        folded = self._after(pinned, editor, steps, {}) if (steps := fold_static_shapes(editor)) else None
        return folded if isinstance(folded, State) and folded.badness[:2] <= pinned.badness[:2] else pinned

    def _descend(self, start: State, kept: State) -> State:
        """The best state that rewriting reaches from `start`, as far as the rules can tell."""
        best = current = start
        time = self.budget.share(_SHARE_FOR_REWRITING)
        while current.faults and self._rounds < _MAX_ROUNDS and time.left > 0:
            self._rounds += 1
            self.progress("status", f"fixing, round {self._rounds}")
            plan, lineage = self.round_at(current, current.faults + self._like_the_confirmed(current))
            _log.debug("round %d: %d faults, %d steps", self._rounds, len(current.faults), len(plan.steps))
            if not plan.steps:
                self._record_dead_ends(current, plan)
                if self._should_give_up(current) or not (earlier := self._retreat(current)):
                    break
                current = earlier
                continue
            following = self._after(current, plan.editor, plan.steps, lineage)
            if isinstance(following, Flaw):
                self._roll_back(current, plan.steps, following)
                continue
            current = following
            if current.badness < best.badness and not self._harms(current):
                best = current
            self._discard_all_but(start, kept, best, current)
        return best

    def _like_the_confirmed(self, state: State) -> list[Finding]:
        """Returns the other nodes with a cause that the probe confirmed at one of its further sizes.

        The probe reports only the few of those that it tested, so each few would cost another verification and probe.
        """
        confirmed = {(k, f.rule) for k, own in enumerate(state.findings) for f in own if _is_shown_warning(f)}
        if not state.results or not confirmed:
            return []
        reference = state.candidate.reference
        further = [s for s in dict.fromkeys(each.shapes for each in reference.samples) if s not in reference.plan.tried]
        known = {(k, f.rule, state.place(f)) for k, own in enumerate(state.findings) for f in own} | self._refuted
        return [
            finding
            for k, own in enumerate(self.checker.predict(reference.plan, further) if further else ())
            for finding in own
            if (k, finding.rule) in confirmed and (k, finding.rule, state.place(finding)) not in known
        ]

    def _after(self, parent: State, editor: GraphEditor, steps: list[Step], lineage: Lineage) -> State | Flaw:
        candidate = save_candidate(editor, self.original)
        if isinstance(candidate, Flaw):
            return candidate
        self._candidates.append(candidate)
        state = State(
            candidate, self.checker.predict(candidate.plan), parent.steps + steps, lineage, parent.pins, parent
        )
        standing = [
            [f for f in own if (target, f.rule, state.place(f)) not in self._refuted]
            for target, own in enumerate(state.findings)
        ]
        return replace(state, findings=standing)

    def _verified(self, state: State) -> State:
        """Verifies and probes the state. If it has a flaw, returns the state before the round that caused it."""
        self.progress("status", "verifying the repair")
        verification = self.verifier.verify(state.candidate.reference, state.steps)
        if isinstance(verification, Flaw):
            return self._before_the_flaw(state, verification)
        results = self.checker.check(state.candidate.reference)
        checked = replace(
            state, findings=[result.findings for result in results], results=results, verification=verification
        )
        _log.debug("verified after %d steps, with %d faults", len(state.steps), len(checked.faults))
        self._remember_refutations(checked)
        return checked

    def _before_the_flaw(self, state: State, flaw: Flaw) -> State:
        _, *earlier = state.ancestry
        for before in earlier:
            verification = None if before.results else self.verifier.verify(before.candidate.reference, before.steps)
            if not isinstance(verification, Flaw):
                break
            state, flaw = before, verification
        if steps := state.steps[len(before.steps) :]:
            self._roll_back(before, steps, flaw)
        else:
            self.notes.append(f"The sizes were not pinned: {flaw.reason}.")
        return before

    def _roll_back(self, before: State, steps: list[Step], flaw: Flaw) -> None:
        names = list(dict.fromkeys(step.rewrite for step in steps))
        failing = [name for name in names if len(names) == 1 or self._fails_alone(before, name, steps)] or names[-1:]
        self.banned.update(step for step in steps if step.rewrite in failing)
        self.rolled_back.append(f"Rolled back {', '.join(failing)}: {flaw.reason}.")
        _log.debug("%s", self.rolled_back[-1])

    def _fails_alone(self, before: State, name: str, steps: list[Step]) -> bool:
        places = {step.place for step in steps if step.rewrite == name}
        plan, _ = self.round_at(before, [finding for finding in before.faults if before.place(finding) in places])
        candidate = save_candidate(plan.editor, self.original)
        if isinstance(candidate, Flaw):
            return True
        verification = self.verifier.verify(candidate.reference, before.steps + plan.steps)
        candidate.discard()
        return isinstance(verification, Flaw)

    def _should_give_up(self, stuck: State) -> bool:
        """An error that no rewrite touched rules out a full repair, and work on a partial one is capped."""
        is_partial = any(finding.severity == "error" and not stuck.history(finding) for finding in stuck.faults)
        return is_partial and self._rounds * len(self.original.model.nodes) > _MAX_WORK_ON_A_PARTIAL_REPAIR

    def _record_dead_ends(self, stuck: State, last: Round) -> None:
        for fault in (fault for fault in stuck.faults if fault.severity == "error"):
            place = stuck.place(fault)
            for step in (step for step in stuck.history(fault) if step.place):
                dead_end = DeadEnd(step.rewrite, fault, last.refusals.get((fault.rule, place), []))
                self.dead_ends.setdefault(step.place, []).append(dead_end)

    def _retreat(self, stuck: State) -> State | None:
        """Bans the last step behind each fault that is left, and returns to before the first of them."""
        dead_ends = {history[-1] for finding in stuck.faults if (history := stuck.history(finding))} - self.banned
        self.banned |= dead_ends
        return (
            next((state for state in stuck.ancestry if dead_ends.isdisjoint(state.steps)), None) if dead_ends else None
        )

    def _remember_refutations(self, checked: State) -> None:
        """What the runtime has cleared at a node is not rewritten because the rules go on predicting it."""
        for target, own in enumerate(checked.findings):
            self._refuted |= {(target, f.rule, checked.place(f)) for f in own if not f.counts}

    def _harms(self, state: State) -> bool:
        """True if a target that passed fails now, or if one could not be checked though there was time."""
        is_undecided = any(result.verdict == "unknown" for result in state.results or ()) and self.budget.left > 0
        return is_undecided or any(new > old for old, new in zip(self.origin.failing, state.failing, strict=True))

    def _discard_all_but(self, *kept: State) -> None:
        """Deletes the candidates that the search cannot come back to."""
        needed = {state.candidate for last in kept for state in last.ancestry}
        for candidate in (candidate for candidate in self._candidates if candidate not in needed):
            candidate.discard()
        self._candidates = [candidate for candidate in self._candidates if candidate in needed]
