from __future__ import annotations

from typing import TYPE_CHECKING, Any

from compatlint.repair import windows
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit


@replaces("Conv ConvTranspose MaxPool AveragePool")
def rewrite(edit: Edit) -> Any:
    """Replaces auto_pad, output_shape and ceil_mode with the pads that they stand for."""
    require(edit.attribute("auto_pad") != "NOTSET" or edit.attribute("ceil_mode") or edit.attribute("output_shape"))
    (before, after), extra = windows.padding(edit), windows.overhang(edit)
    require(min(before + after) >= 0 and not (edit.attribute("count_include_pad") and any(extra)))
    after = [a + b for a, b in zip(after, extra, strict=True)]
    return list(edit.again(pads=before + after, auto_pad=None, ceil_mode=None, output_shape=None))
