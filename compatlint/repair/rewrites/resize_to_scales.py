from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from compatlint.repair.rewrite import NeedsSizesError, replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit


@replaces("Resize")
def rewrite(edit: Edit) -> Any:
    """Gives Resize constant scales in place of sizes, where those hold for every input size."""
    require(edit.node.input(3) and edit.attribute("keep_aspect_ratio_policy", "stretch") == "stretch")
    before, after = (np.array(edit.draft.plan.size_history(value), float) for value in (edit.x, edit.y))
    scales = (after / before).astype(np.float32)
    if not (scales == scales[:, :1]).all() or not (scales * before == after).all():
        raise NeedsSizesError
    return list(edit.again(edit.x, edit.node.input(1), scales[:, 0], axes=None))
