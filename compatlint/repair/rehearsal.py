"""Finds out whether a finding can be cured, by trying its rewrites and asking the rules about what they write."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property

from compatlint.model.graph import Node, Value
from compatlint.model.shapes.plan import SizePlan
from compatlint.predict.engine import Prediction, Predictor
from compatlint.repair.editor.context import Tensor
from compatlint.repair.plan import MAX_GENERATIONS, is_repeat
from compatlint.repair.rewrite import (
    NeedsSizesError,
    NotApplicableError,
    find_rewrite,
    unforeseen_forms,
    with_alternatives,
)
from compatlint.repair.trial import Trial
from compatlint.results import Unfixed

NO_REWRITE = Unfixed(reason="no-rewrite", message="No rewrite is known for this.")
_SMALL = 64  # a constant of up to this many elements is a setting, and a larger one a weight


@dataclass(frozen=True)
class Cure:
    """`risk` says what makes it unsafe, in the rewrite itself or in one that has to follow it."""

    rewrite: str
    risk: str | None = None


Outcome = Cure | Unfixed


class Rehearsal:
    """Does for one node what `--fix` would, on excerpts and by the rules of one target. Nothing is run.

    A rewrite is tried once for each kind of node, and what it writes is judged once for each form that this takes.
    Left out: faults that need a node downstream, and cures that come from rewriting some other finding.
    """

    def __init__(
        self,
        trial: Trial,
        predictor_for: Callable[[SizePlan], Predictor],
        history: tuple[str, ...] = (),
        judged: dict[Hashable, Outcome] | None = None,
    ) -> None:
        self._trial, self._predictor_for, self._history = trial, predictor_for, history
        self._judged = {} if judged is None else judged
        self._by_kind: dict[Hashable, Outcome] = {}

    @cached_property
    def predictor(self) -> Predictor:
        return self._predictor_for(self._trial.plan)

    def outcome(self, prediction: Prediction) -> Outcome:
        """The first cure without a risk, else the first with one, else the most telling obstacle."""
        outcomes: list[Outcome] = []
        for name in with_alternatives(prediction.rule.fixes):
            rewrite = find_rewrite(name)
            if self._history and (rewrite.whole_model or is_repeat(name, self._history)):
                continue  # an excerpt cannot tell whether the whole model would take a rewrite
            if rewrite.suits(prediction.node, self._trial.static):
                outcomes.append(self._attempt(name, prediction))
                if outcomes[-1] == Cure(name):
                    break
        return min(outcomes, key=_rank, default=NO_REWRITE)

    def _attempt(self, name: str, prediction: Prediction) -> Outcome:
        rewrite, node = find_rewrite(name), prediction.node
        risk = f"{name} changes precision or the model's interface" if rewrite.unsafe else None
        if rewrite.whole_model or not node:
            if name not in self._by_kind:
                fits = rewrite.suits_model(self._trial.model)
                self._by_kind[name] = (
                    Cure(name, risk) if fits else _not_applicable(name, "the model as a whole does not allow it")
                )
            return self._by_kind[name]
        kind = name, prediction.rule.id, self._kind(node)
        if kind in self._by_kind:
            return self._by_kind[kind]
        trial, questions = self._trial.afresh(), self._questions()
        try:
            with unforeseen_forms():
                rewrite.apply(trial, node)
                is_local = self._questions() == questions and trial.gone == {node}
                outcome = self._judge(name, prediction, trial, node)
        except NotApplicableError as error:
            is_hopeless = isinstance(error, NeedsSizesError) and not trial.plan.dynamic_input_axes
            outcome = _not_applicable(name, "its sizes depend on the data" if is_hopeless else str(error))
            is_local = self._questions() == questions
        if isinstance(outcome, Cure):
            assumption = next((f"{name} assumes that {claim}" for claim in trial.assumed), None)
            outcome = replace(outcome, risk=risk or assumption or outcome.risk)
        if is_local and not self._trial.static.issuperset(node.writes):
            self._by_kind[kind] = outcome
        return outcome

    def _questions(self) -> int:
        """An answer that rests on the bounds of values holds for one node only."""
        return self._trial.ranges.questions + self._trial.valid_ranges.questions

    def _judge(self, name: str, prediction: Prediction, trial: Trial, site: Node) -> Outcome:
        is_needed = trial.is_still_needed(site)
        written = tuple(
            (new.proto.op_type, *(self._form(value) for value in new.inputs))
            for ctx in trial.edits
            for new in ctx.new_nodes
        )
        if not written and not is_needed:
            return Cure(name)
        form = name, self._history, written, is_needed and (prediction.rule.id, self._kind(site))
        if form not in self._judged:
            self._judged[form] = self._follow(name, trial, site)
        return self._judged[form]

    def _follow(self, name: str, trial: Trial, site: Node) -> Outcome:
        excerpt, written, kept = trial.excerpt(site)
        inner = Rehearsal(excerpt, self._predictor_for, (*self._history, name), self._judged)
        risk = None
        for fault in (p for node in written + kept for p in inner.predictor.at(node) if p.finding.severity == "error"):
            following = inner.outcome(fault) if len(self._history) + 1 < MAX_GENERATIONS else NO_REWRITE
            if isinstance(following, Unfixed):
                return following if fault.node in kept else _dead_end(name, fault)
            risk = risk or following.risk
        return Cure(name, risk)

    def _kind(self, node: Node) -> Hashable:
        """All that a rewrite of this node alone can depend on."""
        if node.bodies:
            return node
        attributes = tuple(attribute.SerializeToString() for attribute in node.proto.attribute)
        inputs = tuple(value and (self._form(value), self._details(value)) for value in node.inputs)
        return (
            node.op,
            attributes,
            inputs,
            tuple(value and (value.is_used, self._form(value)) for value in node.outputs),
        )

    def _details(self, value: Value) -> Hashable:
        known = self._trial.plan.first.value(value)
        contents = known.tobytes() if known is not None and known.size <= _SMALL and known.dtype.kind != "f" else None
        scalar = known.item() if known is not None and known.size == 1 else None
        return self._trial.plan.first.type(value).shape, contents, scalar, value.producer and value.producer.op

    def _form(self, value: Tensor | None) -> Hashable:
        """What most rules ask of a tensor: where it comes from, its type, and which axes are open or of size 1."""
        if not isinstance(value, Value):
            return value and value.array is not None and (value.array.dtype, *(n == 1 for n in value.array.shape))
        known, dynamic = self._trial.plan.first.type(value), self._trial.plan.dynamic_axes(value) or ()
        axes = (None if axis in dynamic else size == 1 for axis, size in enumerate(known.shape or ()))
        return value.is_constant, value.is_input, value in self._trial.static, known.dtype, *axes


def _not_applicable(name: str, because: str) -> Unfixed:
    """A rewrite that gives no reason is meant for other forms of the operator."""
    if not because:
        return NO_REWRITE
    return Unfixed(reason="not-applicable", message=f"{name} does not apply, because {because}.")


def _dead_end(name: str, fault: Prediction) -> Unfixed:
    op = fault.node.op if fault.node else ""
    if fault.rule.category == "missing-operator":
        return Unfixed(reason="needs-operator", message=f"{name} would need {op}, which the target lacks.")
    return Unfixed(reason="needs-operator", message=f"{name} would need a form of {op} that fails ({fault.rule.id}).")


def _rank(outcome: Outcome) -> int:
    if isinstance(outcome, Cure):
        return bool(outcome.risk)
    return 2 + ("needs-operator", "not-applicable", "no-rewrite").index(outcome.reason)
