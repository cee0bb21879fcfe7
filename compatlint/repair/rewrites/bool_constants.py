from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import Rewrite, require

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.edit import Edit, Operand


def _replace(edit: Edit) -> list[Operand]:
    flags = [value for value in edit.node.reads if edit.dtype(value).kind == "b" and edit.draft.is_fixed(value)]
    require(flags and not edit.node.bodies and not edit.node.domain)

    def compared(value: Value) -> Operand:
        numbers = edit.constant(value).astype(np.float32)
        return edit.op("Greater", numbers, np.zeros_like(numbers))

    return list(edit.again(*(compared(value) if value and value in flags else value for value in edit.node.inputs)))


rewrite = Rewrite(
    "Stores a boolean constant as floats, and compares them with zero.",
    lambda draft, node: draft.replace(node, _replace),
    lambda node, _: node is not None and any(value.is_constant for value in node.reads),
)
