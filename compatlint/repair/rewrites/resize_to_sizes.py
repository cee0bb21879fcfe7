from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit


@replaces("Resize", otherwise="resize-to-matmul")
def rewrite(edit: Edit) -> Any:
    """Gives Resize the size of its output in place of scales."""
    require(edit.opset >= 11 and not edit.node.input(3) and not edit.attribute("axes"))
    sizes = edit.sizes(edit.y)
    # Coordinates follow the scales, so those must be exactly the ratio of the sizes.
    require(np.allclose(edit.constant(edit.input(2)) * edit.sizes(edit.x), sizes), "its scales give no whole sizes")
    unused = None if edit.opset >= 13 else np.zeros(0, np.float32)
    return list(edit.again(edit.x, edit.node.input(1) or unused, unused, sizes))
