"""The determinant of a small matrix."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from compatlint.repair.rewrite import Replacement, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand

_MAX_SIZE = 4
_MAX_ENTRY = 4


def _by_cofactors(edit: Edit) -> Operand:
    """This has no pivoting, so large entries would cancel to noise where a runtime's elimination does not."""
    size = edit.size(edit.x, -1)
    require(size <= _MAX_SIZE, f"its matrices have {size} rows, and {_MAX_SIZE} is the limit")
    if edit.bounds(edit.x).peak > _MAX_ENTRY:
        edit.assume("its entries are finite, and not much larger than their differences")
    # Two axes throughout, since importers are at their most reliable on matrices.
    flat = edit.reshape(edit.x, [None, size * size])

    @cache
    def entry(row: int, column: int) -> Operand:
        return edit.slice(flat, 1, row * size + column, row * size + column + 1)

    @cache
    def minor(columns: tuple[int, ...]) -> Operand:
        """Of the last rows, as many as there are columns."""
        row = size - len(columns)
        if len(columns) == 1:
            return entry(row, columns[0])
        total, *terms = (
            edit.op("Mul", entry(row, column), minor(columns[:k] + columns[k + 1 :]))
            for k, column in enumerate(columns)
        )
        for k, term in enumerate(terms):
            total = edit.op("Add" if k % 2 else "Sub", total, term)
        return total

    return edit.reshape(minor(tuple(range(size))), edit.dims(edit.x)[:-2])


DECOMPOSITIONS: dict[str, Replacement] = {"Det": _by_cofactors}
