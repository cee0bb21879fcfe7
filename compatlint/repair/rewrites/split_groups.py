from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MAX_GROUPS = 256


@replaces("Conv ConvTranspose")
def rewrite(edit: Edit) -> Operand:
    """Convolves each group on its own, and concatenates the results."""
    groups = edit.attribute("group")
    require(groups > 1)
    require(groups <= _MAX_GROUPS, f"it has more than {_MAX_GROUPS} groups")
    width = edit.size(edit.x, 1) // groups
    parameters = [np.split(edit.constant(value), groups) for value in edit.node.inputs[1:] if value]
    parts = [
        edit.again(edit.slice(edit.x, 1, k * width, (k + 1) * width), *(p[k] for p in parameters), group=None)[0]
        for k in range(groups)
    ]
    return edit.concat(parts, 1)
