from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair import windows
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("MaxPool AveragePool")
def rewrite(edit: Edit) -> list[Operand]:
    """Shrinks a pooling window to the part that lies on the padded input."""
    before, after = windows.padding(edit)
    require(windows.extents(edit) == windows.kernel(edit), "its window is dilated")
    axes = zip(windows.kernel(edit), edit.dims(edit.x)[2:], before, after, strict=True)
    kernel = [side if size is None else min(side, start + size + end) for side, size, start, end in axes]
    if kernel == windows.kernel(edit):
        edit.sizes(edit.x, 2)  # on an open axis, the window may overhang at some sizes only
    require(kernel != windows.kernel(edit), "its window fits the input")
    require(
        edit.attribute("ceil_mode") or not edit.attribute("count_include_pad"),
        "runtimes differ on whether the overhang counts in the average",
    )
    return list(edit.again(kernel_shape=kernel))
