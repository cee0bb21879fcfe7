"""Says for each prediction whether a fix is available, by asking the preconditions of its rule's rewrites.

No rewrite is run here, so "available" does not mean that the fix will work. Only `--fix` finds that out.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property

import numpy as np

from compatlint.model.graph import Node, Value
from compatlint.model.io.constants import SMALL
from compatlint.model.shapes.plan import SizePlan
from compatlint.options import Options
from compatlint.predict.engine import Prediction, Predictor
from compatlint.repair.advice import reasons
from compatlint.repair.editor.facts import ModelFacts
from compatlint.repair.editor.proved_plan import ProvedPlan
from compatlint.repair.errors import NotApplicableError, declining_on_error
from compatlint.repair.rewrite import find_rewrite, with_alternatives
from compatlint.results import Finding, Unfixed


def with_available_fixes(
    predictions: list[Prediction], plan: SizePlan, options: Options, predictor_for: Callable[[SizePlan], Predictor]
) -> list[Prediction]:
    """Returns the predictions with `fix` and `unfixed` set on their findings."""
    advisor = _Advisor(plan, options, predictor_for)
    findings = {
        p: advisor.finding_of(p) for p in predictions if p.finding.effect != "usage" and p.finding.severity != "note"
    }
    # A rewrite that replaces a node may remove the node's other errors too.
    fixes = {p.node: finding.fix for p, finding in findings.items() if p.node and finding.fix and not finding.unfixed}
    for p, finding in findings.items():
        if p.node in fixes and finding.unfixed == reasons.NO_REWRITE and finding.severity == "error":
            findings[p] = replace(finding, fix=fixes[p.node], unfixed=None)
    return [replace(p, finding=findings.get(p, p.finding)) for p in predictions]


@dataclass(frozen=True)
class _Available:
    """A rewrite whose preconditions hold, or None where pinning the sizes is enough. `risk` says why it is unsafe."""

    rewrite: str | None
    risk: str | None = None


class _UnreadConstantError(Exception):
    """A precondition asked for the contents of a constant that a plain check does not read."""


class _CheapFacts(ModelFacts):
    """The facts that can be had without reading a large weight or running a node. The rest is taken at its best."""

    def _is_unread(self, value: Value) -> bool:
        return value.is_constant and math.prod(self.plan.first.type(value).sizes or ()) > SMALL

    def stored(self, value: Value) -> np.ndarray | None:
        return None if self._is_unread(value) else super().stored(value)

    def _for_bounds(self, value: Value) -> np.ndarray | None:
        # A weight that was not read must not be the reason to ask for --unsafe-fixes.
        return np.ones(1, np.float32) if self._is_unread(value) else self.stored(value)

    def contents(self, value: Value) -> np.ndarray | None:
        known = self.stored(value)
        if known is None and self.is_fixed(value):
            raise _UnreadConstantError
        return known


class _PinnedPlan(ProvedPlan):
    """The model's shapes as they would be with each dynamic dimension pinned to the first size that was tried."""

    def _size(self, value: Value, axis: int) -> int | None:
        shape = self.first.type(value).shape
        return size if shape and isinstance(size := shape[axis], int) else None

    def ratio(self, a: Value, i: int, b: Value, j: int) -> Fraction | None:
        before, after = self._size(a, i), self._size(b, j)
        return Fraction(after, before) if before and after else None

    def dynamic_axes(self, value: Value) -> list[int] | None:
        shape = self.first.type(value).shape
        return None if shape is None else [k for k, dim in enumerate(shape) if not isinstance(dim, int)]

    def depends_on_sizes(self, value: Value) -> bool:
        return self.first.type(value).sizes is None


class _Advisor:
    """Prefers a safe fix that keeps dynamic dimensions, then a safe one at pinned sizes, and then an unsafe one."""

    def __init__(self, plan: SizePlan, options: Options, predictor_for: Callable[[SizePlan], Predictor]) -> None:
        self.plan, self.options, self.predictor_for = plan, options, predictor_for
        self._outcomes: dict[tuple[str, ModelFacts, Node | None], _Available | Unfixed] = {}

    @cached_property
    def dynamic(self) -> ModelFacts:
        return _CheapFacts(self.plan)

    @cached_property
    def pinned(self) -> ModelFacts:
        return _CheapFacts(_PinnedPlan(self.plan.model, [], {}, self.plan.tried[:1]))

    @cached_property
    def pinned_predictor(self) -> Predictor:
        return self.predictor_for(self.pinned.plan)

    @cached_property
    def can_pin(self) -> bool:
        return reasons.can_pin(self.plan)

    @cached_property
    def shape_flags(self) -> list[str]:
        return reasons.shape_flags(self.plan, self.options)

    def finding_of(self, prediction: Prediction) -> Finding:
        is_pinned = self.can_pin and not self.shape_flags
        outcome = self._when_pinned(prediction) if is_pinned else self._best(prediction, self.dynamic)
        flags: list[str] = []
        if self.can_pin and not is_pinned and not _is_safe(outcome):
            other = self._when_pinned(prediction)
            if isinstance(outcome, Unfixed) or _is_safe(other):
                outcome, flags = other, self.shape_flags
        if isinstance(outcome, Unfixed):
            return replace(prediction.finding, unfixed=outcome)
        return replace(prediction.finding, fix=outcome.rewrite, unfixed=reasons.needs_flags(outcome.risk, flags))

    def _when_pinned(self, prediction: Prediction) -> _Available | Unfixed:
        outcome = self._best(prediction, self.pinned)
        return outcome if _is_safe(outcome) or self._outlasts_pinning(prediction) else _Available(None)

    def _outlasts_pinning(self, prediction: Prediction) -> bool:
        if prediction.rule.category == "nonstandard":  # it has no condition, and was found at the pinned sizes
            return True
        return self.pinned_predictor.may_apply(prediction.rule.id, prediction.node)

    def _best(self, prediction: Prediction, facts: ModelFacts) -> _Available | Unfixed:
        """The first safe rewrite that is available, else the first unsafe one, else the most specific reason."""
        outcomes = []
        for name in _rewrites_for(tuple(prediction.rule.fixes)):
            rewrite = find_rewrite(name)
            if rewrite.suits(prediction.node, facts.static):
                key = name, facts, None if rewrite.whole_model else prediction.node
                if key not in self._outcomes:
                    self._outcomes[key] = _check(*key)
                if _is_safe(self._outcomes[key]):
                    return self._outcomes[key]
                outcomes.append(self._outcomes[key])
        return min(
            outcomes,
            key=lambda each: (isinstance(each, Unfixed), each == reasons.NO_REWRITE),
            default=reasons.NO_REWRITE,
        )


@cache
def _rewrites_for(fixes: tuple[str, ...]) -> list[str]:
    return with_alternatives(fixes)


def _is_safe(outcome: _Available | Unfixed) -> bool:
    return isinstance(outcome, _Available) and not outcome.risk


def _check(name: str, facts: ModelFacts, node: Node | None) -> _Available | Unfixed:
    rewrite = find_rewrite(name)
    try:
        with declining_on_error():
            assumptions = rewrite.check(facts, node)
    except _UnreadConstantError:
        assumptions = []
    except NotApplicableError as error:
        return reasons.not_applicable(name, error, facts.plan)
    if rewrite.unsafe or assumptions:
        return _Available(name, reasons.risk(name, None if rewrite.unsafe else assumptions[0]))
    return _Available(name)
