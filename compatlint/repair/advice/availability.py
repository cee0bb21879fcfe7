"""Decides which rewrite, if any, a report may promise for each prediction, and otherwise says why there is none."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from compatlint import quoting
from compatlint.inputs.sizes.intended import intended_sizes
from compatlint.model.graph import Value
from compatlint.model.shapes.plan import SizePlan
from compatlint.options import Options
from compatlint.predict.engine import Prediction, Predictor
from compatlint.repair.rehearsal import NO_REWRITE, Cure, Rehearsal
from compatlint.repair.trial import Trial
from compatlint.results import Finding, Unfixed

_UNSAFE_FLAG = "--unsafe-fixes"


class _Pinned(SizePlan):
    """The model as it would be with every open size pinned to the first that was tried."""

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


def with_available_fixes(
    predictions: list[Prediction], plan: SizePlan, options: Options, predictor_for: Callable[[SizePlan], Predictor]
) -> list[Prediction]:
    """The same predictions, with `fix` and `unfixed` set on their findings."""
    offers = _Offers(plan, options, predictor_for)
    findings = {
        p: offers.finding_of(p) for p in predictions if p.finding.effect != "usage" and p.finding.severity != "note"
    }
    # A cure is one only if it leaves no error at the node, so it also serves the node's other errors.
    cures = {p.node: finding for p, finding in findings.items() if p.node and finding.fix and not finding.unfixed}
    for p, finding in findings.items():
        if p.node in cures and finding.unfixed and finding.severity == "error":
            findings[p] = replace(finding, fix=cures[p.node].fix, unfixed=None)
    return [replace(p, finding=findings.get(p, p.finding)) for p in predictions]


class _Offers:
    """Prefers a safe cure at the sizes that the user left open, then one at pinned sizes, and then an unsafe one."""

    def __init__(self, plan: SizePlan, options: Options, predictor_for: Callable[[SizePlan], Predictor]) -> None:
        self.plan, self.options, self.predictor_for = plan, options, predictor_for

    @cached_property
    def as_it_is(self) -> Rehearsal:
        return Rehearsal(Trial(self.plan, self.options), self.predictor_for)

    @cached_property
    def pinned(self) -> Rehearsal:
        return Rehearsal(Trial(_Pinned(self.plan.model, [], {}, self.plan.tried[:1]), self.options), self.predictor_for)

    @cached_property
    def can_pin(self) -> bool:
        """Not where the first sizes would change the rank of an output, as a batch of 1 does to a bare Squeeze."""
        shapes = ((value.declared.shape, self.plan.first.type(value).shape) for value in self.plan.model.graph.outputs)
        keeps_ranks = all(a is None or b is None or len(a) == len(b) for a, b in shapes)
        return bool(self.plan.dynamic_input_axes and self.plan.tried) and keeps_ranks

    @cached_property
    def unpinned(self) -> list[str]:
        """The inputs with a size that the user has left open. Those of real inputs say how to test, not what to fix."""
        given = {} if self.options.inputs or self.options.arrays else self.plan.given
        left = (
            axis for axis in self.plan.dynamic_input_axes if axis not in given or given[axis].low < given[axis].high
        )
        return list(dict.fromkeys(name for name, _ in left))

    @cached_property
    def shape_flags(self) -> list[str]:
        sizes = intended_sizes(self.plan)
        return [f"--shape={name}:{'x'.join(map(str, sizes[name]))}" for name in self.unpinned if name in sizes]

    def finding_of(self, prediction: Prediction) -> Finding:
        is_pinned = self.can_pin and not self.unpinned
        outcome, flags = (self._when_pinned(prediction) if is_pinned else self.as_it_is.outcome(prediction)), []
        if self.can_pin and not is_pinned and (isinstance(outcome, Unfixed) or outcome.risk):
            other = self._when_pinned(prediction)
            if isinstance(outcome, Unfixed) or (isinstance(other, Cure) and not other.risk):
                outcome, flags = other, self.shape_flags if isinstance(other, Cure) else []
        if isinstance(outcome, Unfixed):
            return replace(prediction.finding, unfixed=outcome)
        return replace(prediction.finding, fix=outcome.rewrite or None, unfixed=_what_it_takes(outcome, flags))

    def _when_pinned(self, prediction: Prediction) -> Cure | Unfixed:
        """A cure without a rewrite means that pinning is enough."""
        outcome = self.pinned.outcome(prediction)
        if isinstance(outcome, Cure) and not outcome.risk:
            return outcome
        persists = any(p.rule.id == prediction.rule.id for p in self.pinned.predictor.at(prediction.node))
        return outcome if persists else Cure("")


def _what_it_takes(cure: Cure, shape_flags: list[str]) -> Unfixed | None:
    pinning = f"`{quoting.join(shape_flags)}`, with the sizes that you ship"
    if cure.risk:
        message = f"It needs `{_UNSAFE_FLAG}`: {cure.risk}." + f" It also needs {pinning}." * bool(shape_flags)
        return Unfixed(reason="needs-unsafe", message=message, flags=[*shape_flags, _UNSAFE_FLAG])
    if shape_flags:
        return Unfixed(reason="needs-sizes", message=f"It needs fixed sizes: {pinning}.", flags=shape_flags)
    return None


def with_reason(finding: Finding, tried: Iterable[str], *, allows_unsafe: bool) -> Finding:
    """A finding that `--fix` has left, with the reason. `tried` are the rewrites that it backed out of at that node."""
    if not finding.counts or finding.category in ("model", "coverage", "precision"):
        return finding  # accepted, or about what could be seen and not about a fault
    names, known = ", ".join(sorted(set(tried))) or finding.fix, finding.unfixed
    if known and known.reason != "no-rewrite" and not (allows_unsafe and known.flags == [_UNSAFE_FLAG]):
        return finding
    if finding.effect == "usage":
        unfixed = Unfixed(reason="no-rewrite", message="This is for the calling code to allow for.")
    elif names:
        message = f"The repair with {names} was not kept: it could not be proved, or it left a target no better off."
        unfixed = Unfixed(reason="rolled-back", message=message)
    else:
        unfixed = known or NO_REWRITE
    return replace(finding, unfixed=unfixed)
