"""Makes the values with which a rule's trigger is fed to a node."""

from __future__ import annotations

import numpy as np

from compatlint.predict.schema import Trigger

_FAR_PAST = (2, 8)  # times the limit, since a fault seldom starts at exactly one value
_OFFSET = 8  # likewise


def with_trigger(trigger: Trigger, ordinary: np.ndarray) -> np.ndarray:
    """Returns an array like `ordinary` that holds what the trigger names. An empty tensor is the caller's to make."""
    random = np.random.default_rng(0)
    every_other = (np.arange(ordinary.size) % 2 == 0).reshape(ordinary.shape)
    factors = random.uniform(*_FAR_PAST, ordinary.shape)
    match trigger.values:
        case "zero":
            made = np.where(every_other, 0, ordinary)
        case "ties":
            made = random.integers(0, 3, ordinary.shape)
        case "offset":
            made = _OFFSET * trigger.limit + random.standard_normal(ordinary.shape)
        case "below" if not trigger.limit:
            made = np.where(every_other, -1, ordinary)  # as an index, -1 is valid on every axis
        case "above" | "below" if trigger.limit and (trigger.limit > 0) == (trigger.values == "below"):
            made = trigger.limit / factors  # the trigger lies on the side of zero
        case _:
            made = (trigger.limit or 1) * factors
    if ordinary.dtype.kind in "iu" and trigger.limit:
        made = np.clip(made, np.iinfo(ordinary.dtype).min, np.iinfo(ordinary.dtype).max)
    with np.errstate(over="ignore"):  # a limit near the largest float stands for an infinity
        return np.asarray(made, ordinary.dtype)
