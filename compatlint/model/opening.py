"""Takes a model from its file to sizes at which it can be checked."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from compatlint.model.graph import InvalidModelError
from compatlint.model.load import Model
from compatlint.model.sizes import SizePlan, plan_sizes
from compatlint.model.validate import validate
from compatlint.options import Options


def plan_valid(model: Model, options: Options, given: Mapping[str, np.ndarray] | None = None) -> SizePlan:
    """`given` are the user's own inputs. Raises InvalidModelError, and UsageError for sizes that do not fit."""
    plan = plan_sizes(model, options, {name: array.shape for name, array in (given or {}).items()})
    try:
        validate(model, plan)
    except InvalidModelError as error:
        error.shapes = plan.first
        raise
    return plan
