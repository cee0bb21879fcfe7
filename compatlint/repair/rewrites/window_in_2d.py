from __future__ import annotations

from typing import TYPE_CHECKING, Any

from compatlint.repair import windows
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Conv ConvTranspose MaxPool AveragePool")
def rewrite(edit: Edit) -> Operand:
    """Runs a 1-D convolution or pooling as a 2-D one, on an image that is one row high."""
    require(edit.rank(edit.x) == 3)
    (before,), (after,) = windows.padding(edit)
    changed: dict[str, Any] = {"pads": [0, before, 0, after], "auto_pad": None, "output_shape": None}
    changed["kernel_shape"] = [1, *windows.kernel(edit)]
    for name, neutral in (("strides", 1), ("dilations", 1), ("output_padding", 0)):
        if edit.node.given(name):
            changed[name] = [neutral, *edit.attribute(name)]
    parameters = [edit.constant(edit.input(1))[:, :, None], edit.node.input(2)] if "Conv" in edit.node.op else []
    y = edit.again(edit.reshape(edit.x, [0, 0, 1, None]), *parameters, **changed)[0]
    return edit.reshape(y, [0, 0, None])
