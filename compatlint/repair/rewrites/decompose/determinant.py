"""The determinant of a small matrix."""

from __future__ import annotations

from functools import cache

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_MAX_SIZE = 4
_MAX_ENTRY = 4


def _by_cofactors_preconditions(ctx: NodeFacts) -> None:
    size = ctx.size(ctx.x, -1)
    require(size <= _MAX_SIZE, f"its matrices have {size} rows, and {_MAX_SIZE} is the limit")
    ctx.require_reshapable(ctx.dims(ctx.x))
    if ctx.bounds(ctx.x).peak > _MAX_ENTRY:
        ctx.assume("its entries are finite, and not much larger than their differences")


@replaces("Det", requires=_by_cofactors_preconditions)
def _by_cofactors(ctx: RewriteContext) -> Operand:
    """Expands a determinant by cofactors.

        Before: Det([[a, b], [c, d]])
        After:  a * d - b * c

    Preconditions:
    - The matrices have a static size of at most 4, and at most one other dimension is dynamic.
    - The entries lie between -4 and 4, which is an assumption where bounds do not show it. There is no pivoting, so
      large entries would cancel to noise where a runtime's elimination does not.
    """
    size = ctx.size(ctx.x, -1)
    # Two axes throughout, since importers are at their most reliable on matrices.
    flat = ctx.reshape(ctx.x, [None, size * size])

    @cache
    def entry(row: int, column: int) -> Operand:
        return ctx.slice(flat, 1, row * size + column, row * size + column + 1)

    @cache
    def minor(columns: tuple[int, ...]) -> Operand:
        """Of the last rows, as many as there are columns."""
        row = size - len(columns)
        if len(columns) == 1:
            return entry(row, columns[0])
        total, *terms = (
            ctx.op("Mul", entry(row, column), minor(columns[:k] + columns[k + 1 :])) for k, column in enumerate(columns)
        )
        for k, term in enumerate(terms):
            total = ctx.op("Add" if k % 2 else "Sub", total, term)
        return total

    return ctx.reshape(minor(tuple(range(size))), ctx.dims(ctx.x)[:-2])


DECOMPOSITIONS = [_by_cofactors]
