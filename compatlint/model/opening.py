"""Takes a model from its file to sizes at which it can be checked."""

from __future__ import annotations

from collections.abc import Mapping

from compatlint.model.graph import InvalidModelError
from compatlint.model.load import Model
from compatlint.model.sizes import SizePlan, plan_sizes
from compatlint.model.validate import validate
from compatlint.options import Options


def plan_valid(model: Model, options: Options, given: Mapping[str, tuple[int, ...]]) -> SizePlan:
    """`given` has the shapes of the user's inputs. Raises InvalidModelError, or UsageError if sizes do not fit."""
    plan = plan_sizes(model, options, given)
    try:
        validate(model, plan)
    except InvalidModelError as error:
        error.shapes = plan.first
        raise
    return plan
