"""Says for each finding which later version, or which successor of the runtime, no longer has it."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from compatlint.model.shapes.plan import SizePlan
from compatlint.predict.engine import Prediction, Predictor
from compatlint.predict.rulebook import load_rulebook
from compatlint.predict.schema import STANDARD
from compatlint.targets import Target, find_backend


def with_fixed_in(
    predictions: list[Prediction], target: Target, plan: SizePlan, folders: tuple[Path, ...]
) -> list[Prediction]:
    backend = target.backend
    later = [(backend, release) for release in backend.series if release.number > target.version]
    if backend.successor:
        successor = find_backend(backend.successor)
        later.append((successor, successor.releases[-1]))
    open_ones = [
        p for p in predictions if p.finding.counts and p.finding.severity != "note" and p.rule.runtime != STANDARD
    ]
    ends: dict[Prediction, str] = {}
    predictors: dict[str, Predictor] = {}
    for owner, release in later:
        if not open_ones:
            break
        if owner.name not in predictors:
            predictors[owner.name] = Predictor(load_rulebook(owner.name, folders), release.number, plan)
        predictor = predictors[owner.name]
        predictor.move_to(release.number)
        for prediction in open_ones:
            if (owner is backend or prediction.node) and not _persists(prediction, predictor):
                ends[prediction] = f"{owner.name}@{release.series}"
        open_ones = [p for p in open_ones if p not in ends]
    return [replace(p, finding=replace(p.finding, fixed_in=ends[p])) if p in ends else p for p in predictions]


def _persists(prediction: Prediction, later: Predictor) -> bool:
    """A node is only clear when nothing else stops it either. Most faults last, so its own rule is asked first."""
    return later.may_apply(prediction.rule.id, prediction.node) or any(
        other.node is not None and other.finding.severity == "error" for other in later.at(prediction.node)
    )
