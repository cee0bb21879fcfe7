"""The search for a repair: rewrite by the rules, then prove and probe, and back out of whatever does not help."""

from __future__ import annotations

import logging
from dataclasses import replace

from compatlint.budget import Budget, OutOfTimeError
from compatlint.progress import Progress
from compatlint.reference.values import Reference
from compatlint.repair.candidate import Candidate, Checker, Flaw, save_candidate
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.pinning import fold_settled_shapes, pin_sizes
from compatlint.repair.plan import Lineage, Round, Step
from compatlint.repair.state import State
from compatlint.repair.verify import Verifier
from compatlint.results import Finding, Result

_log = logging.getLogger(__name__)
_MAX_ROUNDS = 40
_MAX_WORK_ON_A_PARTIAL_REPAIR = 8000  # in nodes, over all rounds
_SHARE_FOR_REWRITING = 0.5  # of the time that is left; the rest is for proving what came of it


class Search:
    """Finds the best repair that can be proved.

    Rounds of rewriting are judged by the rules alone, which is cheap. Only where those find nothing more to do is the
    model *settled*: proved against the original, and probed. What the probe finds starts further rounds. A step that
    fails the proof or leads nowhere is banned, and the search returns to the state before it.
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
        self.rolled_back: list[str] = []
        self.notes: list[str] = []
        self._refuted: set[tuple[int, str, str]] = set()
        self._candidates: list[Candidate] = []
        self._rounds = 0

    def run(self) -> State:
        """The best settled state; `origin` if there is none better."""
        best = self.origin
        self._remember_refutations(best)
        try:
            current = self._pinned()
            while not (reached := self._descend(current, best)).results:
                current = self._settle(reached)
                is_asked_for = current.pins and best is self.origin
                if current.results and (is_asked_for or current.badness < best.badness) and not self._harms(current):
                    best = current
                self.budget.check()
                if current.results and self._is_hopeless(current):
                    break
        except OutOfTimeError:
            if best.faults or best is self.origin:
                self.notes.append("The time budget ran out, so the repair may be incomplete; --budget allows more.")
        return best

    def round_at(self, state: State, findings: list[Finding]) -> tuple[Round, Lineage]:
        plan = Round(state.candidate.editor(), state.lineage, self.banned, self.allows_unsafe)
        return plan, plan.treat(findings)

    def _pinned(self) -> State:
        options = self.original.options
        editor = self.origin.candidate.editor() if options.dims or options.shapes else None
        if not editor or not (pins := pin_sizes(editor)):
            return self.origin
        pinned = self._after(self.origin, editor, [], {})
        if isinstance(pinned, Flaw):
            self.notes.append(f"The sizes were not pinned: {pinned.reason}.")
            return self.origin
        pinned = replace(pinned, pins=pins)
        # The shape arithmetic that the pins have settled is worked out, unless that makes a target worse.
        editor = pinned.candidate.editor()
        folded = self._after(pinned, editor, steps, {}) if (steps := fold_settled_shapes(editor)) else None
        return folded if isinstance(folded, State) and folded.badness[:2] <= pinned.badness[:2] else pinned

    def _descend(self, start: State, kept: State) -> State:
        """The best state that rewriting reaches from `start`, as far as the rules can tell."""
        best = current = start
        time = self.budget.share(_SHARE_FOR_REWRITING)
        while current.faults and self._rounds < _MAX_ROUNDS and time.left > 0:
            self._rounds += 1
            self.progress("status", f"fixing, round {self._rounds}")
            plan, lineage = self.round_at(current, current.faults)
            _log.debug("round %d: %d faults, %d steps", self._rounds, len(current.faults), len(plan.steps))
            if not plan.steps:
                if self._is_hopeless(current) or not (earlier := self._retreat(current)):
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

    def _settle(self, state: State) -> State:
        """The state with its proof and its results; if it has a flaw, the one before the round that brought it in."""
        self.progress("status", "proving the repair")
        verification = self.verifier.prove(state.candidate.reference, state.steps)
        if isinstance(verification, Flaw):
            return self._before_the_flaw(state, verification)
        results = self.checker.check(state.candidate.reference)
        settled = replace(
            state, findings=[result.findings for result in results], results=results, verification=verification
        )
        _log.debug("settled after %d steps, with %d faults", len(state.steps), len(settled.faults))
        self._remember_refutations(settled)
        return settled

    def _before_the_flaw(self, state: State, flaw: Flaw) -> State:
        _, *earlier = state.ancestry
        for before in earlier:
            verification = None if before.results else self.verifier.prove(before.candidate.reference, before.steps)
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
        guilty = [name for name in names if len(names) == 1 or self._fails_alone(before, name, steps)] or names[-1:]
        self.banned.update(step for step in steps if step.rewrite in guilty)
        self.rolled_back.append(f"Rolled back {', '.join(guilty)}: {flaw.reason}.")
        _log.debug("%s", self.rolled_back[-1])

    def _fails_alone(self, before: State, name: str, steps: list[Step]) -> bool:
        places = {step.place for step in steps if step.rewrite == name}
        plan, _ = self.round_at(before, [finding for finding in before.faults if before.place(finding) in places])
        candidate = save_candidate(plan.editor, self.original)
        if isinstance(candidate, Flaw):
            return True
        verification = self.verifier.prove(candidate.reference, before.steps + plan.steps)
        candidate.discard()
        return isinstance(verification, Flaw)

    def _is_hopeless(self, stuck: State) -> bool:
        """An error that no rewrite touched rules out a whole repair, and a better partial one is worth only so much."""
        is_partial = any(finding.severity == "error" and not stuck.history(finding) for finding in stuck.faults)
        return is_partial and self._rounds * len(self.original.model.nodes) > _MAX_WORK_ON_A_PARTIAL_REPAIR

    def _retreat(self, stuck: State) -> State | None:
        """Bans the last step behind each fault that is left, and returns to before the first of them."""
        dead_ends = {history[-1] for finding in stuck.faults if (history := stuck.history(finding))} - self.banned
        self.banned |= dead_ends
        return (
            next((state for state in stuck.ancestry if dead_ends.isdisjoint(state.steps)), None) if dead_ends else None
        )

    def _remember_refutations(self, settled: State) -> None:
        """What the runtime has cleared at a node is not rewritten because the rules go on predicting it."""
        for target, own in enumerate(settled.findings):
            self._refuted |= {(target, f.rule, settled.place(f)) for f in own if not f.counts}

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
