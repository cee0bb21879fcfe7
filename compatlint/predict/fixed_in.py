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
        asked = _changeable(remaining, target, later) if owner is backend else [p for p in remaining if p.node]
        fixed_in |= dict.fromkeys(_ended(asked, predictor), f"{owner.name}@{later.asked}")
        remaining = [p for p in remaining if p not in fixed_in]
    return [replace(p, finding=replace(p.finding, fixed_in=fixed_in[p])) if p in fixed_in else p for p in predictions]


def _changeable(predictions: list[Prediction], target: Target, later: Target) -> list[Prediction]:
    """Leaves out the predictions whose rules cannot tell the later version from the target's."""
    tested = {specifier for p in predictions for specifier in p.version_ranges or ()}
    crossed = {each for each in tested if covers(each, target.version) != covers(each, later.version)}
    return [p for p in predictions if p.version_ranges is None or not crossed.isdisjoint(p.version_ranges)]


def _ended(predictions: list[Prediction], later: Predictor) -> list[Prediction]:
    """Returns the predictions for which a later version has neither that fault, nor another error at the same node.

    Most faults persist, so their own rule is tested first.
    """
    gone = [p for p in predictions if not later.may_apply(p.rule.id, p.node)]
    nodes = dict.fromkeys(p.node for p in gone if p.node)
    failing = {node for node in nodes if any(other.finding.severity == "error" for other in later.at(node))}
    return [p for p in gone if p.node not in failing]
