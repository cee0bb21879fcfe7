from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Mul")
def rewrite(edit: Edit) -> list[Operand]:
    """Passes a sum through Max(x, x) before it is multiplied, so that no optimiser multiplies it out.

    An optimiser would remove an Identity or a Reshape first.
    """
    sums = [value for value in edit.node.reads if value.producer and value.producer.op in ("Add", "Sub")]
    require(sums and edit.dtype(edit.y).kind == "f", "neither factor is a sum of floats")
    return [*edit.again(*(edit.op("Max", value, value) if value in sums else value for value in edit.node.reads))]
