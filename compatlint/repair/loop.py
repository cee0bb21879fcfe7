"""`--fix`: rewrite, prove, check again, and back out of whatever does not help."""

from __future__ import annotations

import itertools
from collections import Counter
from dataclasses import dataclass, field, replace

from compatlint.examination import Assessment, Examination
from compatlint.options import FixOptions
from compatlint.repair.delivery import deliver, destination_for
from compatlint.repair.draft import Draft
from compatlint.repair.pinning import fold_settled_shapes, pin_sizes, unlocking_flags
from compatlint.repair.planning import Lineage, Round, Step, describe_assumptions, place_of
from compatlint.repair.proof import Proof, Prover
from compatlint.repair.rewrite import NotApplicableError, find_rewrite
from compatlint.results import Finding, Fixed, Result
from compatlint.runtimes.pool import Resolved

_MAX_ROUNDS = 40


@dataclass(eq=False)
class State:
    """A model on the way from the original, with its results on each target."""

    examination: Examination
    results: list[Result]
    proof: Proof = field(default_factory=Proof)
    steps: list[Step] = field(default_factory=list)
    lineage: Lineage = field(default_factory=dict)
    parent: State | None = None

    @property
    def faults(self) -> list[Finding]:
        findings = (f for result in self.results for f in result.findings if f.counts and f.severity != "note")
        return [f for f in findings if f.effect != "usage" and (f.severity == "error" or f.fix)]

    def history(self, finding: Finding) -> tuple[Step, ...]:
        return self.lineage.get(self.place(finding), ())

    def place(self, finding: Finding) -> str:
        return place_of(self.examination.nodes[finding.node.path]) if finding.node else ""

    @property
    def badness(self) -> tuple[int, ...]:
        """Failing targets, errors, warnings, changes. Faults in one node's replacement count as one."""
        origins = {(f.severity, h[0].place if (h := self.history(f)) else self.place(f) or f.rule) for f in self.faults}
        counts = Counter(severity for severity, _ in origins)
        return (
            sum(result.verdict != "compatible" for result in self.results),
            counts["error"],
            counts["warning"],
            len(self.steps),
        )


class Repair:
    def __init__(
        self, original: Examination, targets: list[Resolved], results: list[Result], settings: FixOptions
    ) -> None:
        self.original, self.targets, self.settings = original, targets, settings
        self.origin = State(original, results)
        self.prover = Prover(original)
        self.banned: set[Step] = set()
        self.pins: list[str] = []
        self.notes: list[str] = []
        self._names = itertools.count()

    def search(self) -> State:
        """The best state found; `origin` if there is none better."""
        start = self._pinned()
        best = current = start
        for count in range(1, _MAX_ROUNDS + 1):
            if not current.faults:
                break
            self.original.pool.progress("status", f"fixing, round {count}")
            plan = Round(
                Draft(current.examination.plan, current.examination.options, current.examination.compute),
                current.lineage,
                self.banned,
                self.settings.unsafe,
            )
            lineage = plan.treat(current.faults)
            following = self._advance(current, plan, lineage) if plan.steps else self._retreat(current)
            if following is None:
                break
            current = following
            if current.badness < best.badness and not self._breaks_a_target(current):
                best = current
            self._tidy(keep=[start, best, current])
        if best.faults:
            self._advise(best)
        return best

    def _pinned(self) -> State:
        if not (self.original.options.dims or self.original.options.shapes):
            return self.origin
        draft = Draft(self.original.plan, self.original.options, self.original.compute)
        pins = pin_sizes(draft)
        state = self._examine(draft, self.origin, [], {}) if pins else self.origin
        if isinstance(state, str):
            self.notes.append(f"The sizes were not pinned: {state}.")
            return self.origin
        self.pins = pins
        return self._folded(state) if pins else state

    def _folded(self, pinned: State) -> State:
        """With the shape arithmetic that the pins have settled worked out, unless that makes a target worse."""
        draft = Draft(pinned.examination.plan, pinned.examination.options, pinned.examination.compute)
        if not (steps := fold_settled_shapes(draft)):
            return pinned
        state = self._examine(draft, pinned, steps, {})
        return state if isinstance(state, State) and state.badness[:2] <= pinned.badness[:2] else pinned

    def _advance(self, current: State, plan: Round, lineage: Lineage) -> State:
        """Stays where it is, with the guilty steps banned, when the new model is not proved."""
        state = self._examine(plan.draft, current, plan.steps, lineage)
        if not isinstance(state, str):
            return state
        names = list(dict.fromkeys(step.rewrite for step in plan.steps))
        alone = [name for name in names if len(names) == 1 or self._fails_alone(current, name, plan.steps)]
        guilty = alone or names[-1:]
        self.banned.update(step for step in plan.steps if step.rewrite in guilty)
        self.notes.append(f"Rolled back {', '.join(guilty)}: {state}.")
        return current

    def _fails_alone(self, current: State, name: str, steps: list[Step]) -> bool:
        places = {step.place for step in steps if step.rewrite == name}
        plan = Round(
            Draft(current.examination.plan, current.examination.options, current.examination.compute),
            current.lineage,
            self.banned,
            self.settings.unsafe,
        )
        plan.treat([finding for finding in current.faults if current.place(finding) in places])
        candidate = self._prove(plan.draft, current.steps + plan.steps)
        if not isinstance(candidate, str):
            _discard(candidate[0])
        return isinstance(candidate, str)

    def _retreat(self, stuck: State) -> State | None:
        """Bans the last step behind each fault that is left, and returns to before the first of them."""
        dead_ends = {history[-1] for finding in stuck.faults if (history := stuck.history(finding))} - self.banned
        self.banned |= dead_ends
        state: State | None = stuck if dead_ends else None
        while state and not dead_ends.isdisjoint(state.steps):
            state = state.parent
        return state

    def _prove(self, draft: Draft, steps: list[Step]) -> tuple[Examination, Proof] | str:
        folder = self.original.scratch / f"candidate-{next(self._names)}"
        folder.mkdir()
        try:
            draft.save(folder / "model.onnx")
        except NotApplicableError:
            return "it could not be converted"
        options = replace(self.original.options, repro=None)
        candidate = self.original.enter_context(Examination(str(folder / "model.onnx"), options, self.original.pool))
        proof = self.prover.prove(candidate, unsafe=any(find_rewrite(step.rewrite).unsafe for step in steps))
        if proof.flaw:
            _discard(candidate)
        return proof.flaw or (candidate, proof)

    def _examine(self, draft: Draft, parent: State, steps: list[Step], lineage: Lineage) -> State | str:
        """The next state, or why the draft was rejected."""
        proved = self._prove(draft, parent.steps + steps)
        if isinstance(proved, str):
            return proved
        results = [proved[0].assess(target).result for target in self.targets]
        proved[0].forget_values()
        return State(proved[0], results, proved[1], parent.steps + steps, lineage, parent)

    def _breaks_a_target(self, state: State) -> bool:
        pairs = zip(self.origin.results, state.results, strict=True)
        return any(new.verdict == "unknown" or (old.verdict == "compatible" != new.verdict) for old, new in pairs)

    def _tidy(self, keep: list[State]) -> None:
        """Deletes the candidates that the search cannot come back to."""
        needed = set()
        for kept in keep:
            state: State | None = kept
            while state:
                needed.add(state.examination.model.path)
                state = state.parent
        for file in self.original.scratch.glob("candidate-*/*"):
            if file.with_name("model.onnx") not in needed:
                file.unlink()

    def _advise(self, state: State) -> None:
        """Says which flag would let a further rewrite apply."""
        plan = Round(
            Draft(state.examination.plan, state.examination.options, state.examination.compute),
            state.lineage,
            self.banned,
            self.settings.unsafe,
        )
        plan.treat(state.faults)
        sizes_may_matter = plan.needs_sizes or any(finding.node for finding in state.faults)
        if sizes_may_matter and (flags := unlocking_flags(plan.draft)):
            certainty = "More can be fixed" if plan.needs_sizes else "More may be fixable"
            self.notes.append(f"{certainty} with the sizes pinned: add `{flags}`, with the sizes that you ship.")
        if plan.needs_unsafe:
            self.notes.append("More can be fixed with `--unsafe-fixes`, which is not exact for every input.")


def _discard(candidate: Examination) -> None:
    candidate.close()
    for file in candidate.model.path.parent.iterdir():
        file.unlink()


def repair(original: Examination, targets: list[Resolved], assessments: list[Assessment], settings: FixOptions) -> None:
    """Sets `fixed` on each result, unless the model needs no change."""
    results = [assessment.result for assessment in assessments]
    if original.invalid or any(result.verdict == "unknown" for result in results):
        return
    work = Repair(original, targets, results, settings)
    best = work.search()
    if best is work.origin and not best.faults:
        for result in results:
            result.notes.append("There is nothing to fix, so nothing was written.")
        return
    path = None
    if best is not work.origin:
        path = destination_for(original.path, settings)
        work.notes += deliver(best.examination.model, original.model, path)
    for result, after in zip(results, best.results, strict=True):
        doubts = _doubts(best.proof, after) if path else []
        for finding in result.findings + after.findings:
            finding.command = None  # it has just been run
        result.fixed = Fixed(
            path=path and str(path),  # type: ignore[arg-type]
            verdict=after.verdict,
            verified=bool(path) and not doubts and after.verdict == "compatible",
            changes=work.pins + _describe(best.steps),
            assumptions=describe_assumptions(best.steps),
            remaining=[finding for finding in after.findings if finding.status != "refuted"],
            largest_error=best.proof.error,
            notes=doubts
            + [note for note in dict.fromkeys(work.notes) if best.faults or not note.startswith("Rolled back")],
        )


def _doubts(proof: Proof, after: Result) -> list[str]:
    if proof.gap:
        return [f"Not verified: {proof.gap}."]
    if not after.runtime:
        return [f"Not verified: it matches the original in ONNX Runtime, but {after.target} was not run."]
    return []


def _describe(steps: list[Step]) -> list[str]:
    counts = Counter((step.rewrite, step.op) for step in steps)
    return [
        name
        + (f" at {count} {op} node{'s' * (count != 1)}" if op else "")
        + f": {_uncapitalised(find_rewrite(name).summary)}"
        for (name, op), count in counts.items()
    ]


def _uncapitalised(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
