from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces
from compatlint.repair.rewrites.constant_reshape import target_for

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Flatten Squeeze Unsqueeze")
def rewrite(edit: Edit) -> Operand:
    """Replaces Flatten, Squeeze or Unsqueeze with a Reshape."""
    return edit.reshape(edit.x, target_for(edit))
