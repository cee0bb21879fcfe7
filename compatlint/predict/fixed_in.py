"""Says for each finding which later version, or which successor of the runtime, no longer has it."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from compatlint.model.shapes.plan import SizePlan
from compatlint.predict.engine import Prediction, Predictor
from compatlint.predict.rulebook import load_rulebook
from compatlint.predict.schema import covers
from compatlint.targets import Target


def with_fixed_in(
    predictions: list[Prediction], target: Target, plan: SizePlan, folders: tuple[Path, ...]
) -> list[Prediction]:
    """Returns the predictions with `fixed_in` set to the first later version that does not have each fault."""
    backend = target.backend
    remaining = [
        p for p in predictions if p.finding.counts and p.finding.severity != "note" and p.rule.runtime == backend.name
    ]
    fixed_in: dict[Prediction, str] = {}
    predictors: dict[str, Predictor] = {}
    for later in target.later_versions():
        if not remaining:
            break
        owner = later.backend
        if owner.name not in predictors:
            predictors[owner.name] = Predictor(load_rulebook(owner.name, folders), later.version, plan)
        predictor = predictors[owner.name]
        predictor.move_to(later.version)
        tested = {specifier for p in remaining for specifier in p.version_ranges or ()}
        crossed = {each for each in tested if covers(each, target.version) != covers(each, later.version)}
        for prediction in remaining:
            ranges = prediction.version_ranges
            if owner is backend and ranges is not None and crossed.isdisjoint(ranges):
                continue  # the rule cannot tell the two versions apart
            if (owner is backend or prediction.node) and not _persists(prediction, predictor):
                fixed_in[prediction] = f"{owner.name}@{later.asked}"
        remaining = [p for p in remaining if p not in fixed_in]
    return [replace(p, finding=replace(p.finding, fixed_in=fixed_in[p])) if p in fixed_in else p for p in predictions]


def _persists(prediction: Prediction, later: Predictor) -> bool:
    """Whether a later version has this fault, or another error at the same node.

    Most faults persist, so their own rule is tested first.
    """
    return later.may_apply(prediction.rule.id, prediction.node) or any(
        other.node is not None and other.finding.severity == "error" for other in later.at(prediction.node)
    )
