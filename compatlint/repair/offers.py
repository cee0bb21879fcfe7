"""Decides which rewrite, if any, a report may promise for each prediction."""

from __future__ import annotations

from dataclasses import replace

from compatlint.model.sizes import SizePlan
from compatlint.predict.engine import Prediction
from compatlint.repair.rewrite import find_rewrite


def offer_fixes(predictions: list[Prediction], plan: SizePlan) -> list[Prediction]:
    """The same predictions, with `fix` set on their findings."""
    static = plan.model.constness[0] if predictions else set()

    def offered(prediction: Prediction) -> Prediction:
        rewrites = ((name, find_rewrite(name)) for name in prediction.rule.fixes)
        fix = next(
            (name for name, r in rewrites if r.suits(prediction.node, static) and r.suits_model(plan.model)), None
        )
        return replace(prediction, finding=replace(prediction.finding, fix=fix))

    return [offered(prediction) for prediction in predictions]
