from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from compatlint.repair import windows
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit


@replaces("Conv ConvTranspose")
def rewrite(edit: Edit) -> Any:
    """Spreads the kernel out with zeros, in place of dilations."""
    gaps, weights = windows.per_axis(edit, "dilations"), edit.constant(edit.input(1))
    require(max(gaps) > 1)
    spread = np.zeros((*weights.shape[:2], *windows.extents(edit)), weights.dtype)
    spread[tuple(slice(None, None, gap) for gap in (1, 1, *gaps))] = weights
    return list(edit.again(edit.x, spread, edit.node.input(2), dilations=None, kernel_shape=windows.extents(edit)))
