from __future__ import annotations

from typing import TYPE_CHECKING, Any

from compatlint.repair import windows
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit


@replaces("Conv ConvTranspose AveragePool")
def rewrite(edit: Edit) -> Any:
    """Pads before the node, or for ConvTranspose crops after it, in a node of its own."""
    before, after = windows.padding(edit)
    require(any(before + after) and min(before + after) >= 0)
    bare = {"pads": None, "auto_pad": None, "output_shape": None, "count_include_pad": None}
    if edit.node.op == "ConvTranspose":
        (y,) = edit.again(**bare)
        for axis, (start, end) in enumerate(zip(before, after, strict=True), 2):
            y = edit.slice(y, axis, start, -end or 2**31 - 1) if start or end else y
        return y
    require(edit.node.op == "Conv" or edit.attribute("count_include_pad"), "it leaves the padding out of its average")
    if edit.attribute("ceil_mode"):
        # A last window that starts in the padding is dropped, but not once the padding is part of the input.
        starts = zip(edit.sizes(edit.y, 2), windows.per_axis(edit, "strides"), strict=True)
        ends = zip(edit.sizes(edit.x, 2), before, after, windows.extents(edit), strict=True)
        require(
            all((n - 1) * step >= size + a + b - k for (n, step), (size, a, b, k) in zip(starts, ends, strict=True))
        )
    return list(edit.again(edit.pad(edit.x, [0, 0, *before, 0, 0, *after]), *edit.node.inputs[1:], **bare))
