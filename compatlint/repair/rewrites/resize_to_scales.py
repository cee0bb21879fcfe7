from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from compatlint.repair.rewrite import NeedsSizesError, NotApplicableError, replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit


@replaces("Resize")
def rewrite(edit: Edit) -> Any:
    """Gives Resize constant scales in place of sizes, where those hold for every input size."""
    require(edit.node.input(3) and edit.attribute("keep_aspect_ratio_policy", "stretch") == "stretch")
    ratios = [edit.draft.plan.ratio(edit.x, k, edit.y, k) for k in range(edit.rank(edit.x))]
    # A scale that float32 rounds down loses a row at some sizes, and one that it rounds up moves the samples.
    if not all(ratio and Fraction(float(np.float32(ratio))) == ratio for ratio in ratios):
        raise NeedsSizesError if None in ratios else NotApplicableError("float32 cannot hold its scales exactly")
    return list(edit.again(edit.x, edit.node.input(1), np.array(ratios, np.float32), axes=None))
