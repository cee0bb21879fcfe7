"""Einsum, as transposes, sums and matrix products."""

from __future__ import annotations

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import product, replaces, require

_SPARE_LETTERS = "αβγδεζηθ"


def _terms(ctx: NodeFacts) -> tuple[list[str], str]:
    left, arrow, result = ctx.attribute("equation").replace(" ", "").partition("->")
    terms, widest = [], 0
    for term, value in zip(left.split(","), ctx.node.reads, strict=True):
        count = ctx.rank(value) - len(term.replace("...", ""))
        terms.append(term.replace("...", _SPARE_LETTERS[len(_SPARE_LETTERS) - count :]))
        widest = max(widest, count)
    if not arrow:
        result = "..." + "".join(sorted(letter for letter in set(left) if letter.isalpha() and left.count(letter) == 1))
    require(all(len(set(term)) == len(term) for term in terms), "it takes a diagonal")
    return terms, result.replace("...", _SPARE_LETTERS[len(_SPARE_LETTERS) - widest :])


def _sizes(ctx: NodeFacts) -> dict[str, int | None]:
    sizes: dict[str, int | None] = {}
    first_seen: dict[str, tuple[Value, int]] = {}
    for term, value in zip(_terms(ctx)[0], ctx.node.reads, strict=True):
        for axis, (letter, size) in enumerate(zip(term, ctx.dims(value), strict=True)):
            if (first := first_seen.setdefault(letter, (value, axis))) != (value, axis):
                ctx.require_same_size(*first, value, axis)  # a size of 1 would be broadcast
            sizes[letter] = size
    return sizes


def _einsum_preconditions(ctx: NodeFacts) -> None:
    sizes = _sizes(ctx)
    if len(ctx.node.inputs) > 1:
        ctx.require_reshapable([sizes[letter] for letter in _terms(ctx)[1]])


@replaces("Einsum", requires=_einsum_preconditions)
def _einsum(ctx: RewriteContext) -> Operand:
    """Writes Einsum with transposes, sums and matrix products.

        Before: Einsum("bij,bkj->bik", a, b)
        After:  MatMul(a, Transpose(b))

    Preconditions:
    - The equation takes no diagonal, and axes with one letter provably have one size.
    - Each intermediate result has at most one dynamic dimension.
    """
    terms, result = _terms(ctx)
    sizes = _sizes(ctx)

    def arranged(x: Operand, term: str, *groups: str) -> Operand:
        """Sums the axes that no group names, and merges those of each group."""
        kept = "".join(groups)
        if dropped := [k for k, letter in enumerate(term) if letter not in kept]:
            x, term = ctx.with_axes("ReduceSum", x, dropped, keepdims=0), "".join(c for c in term if c in kept)
        x = ctx.transpose(x, [term.index(letter) for letter in kept])
        is_merged = all(len(group) == 1 for group in groups)
        return x if is_merged else ctx.reshape(x, [product([sizes[letter] for letter in group]) for group in groups])

    y: Operand = ctx.x
    left = terms[0]
    for index, right in enumerate(terms[1:], 1):
        wanted = result + "".join(terms[index + 1 :])
        batch = "".join(c for c in left if c in right and c in wanted)
        inner = "".join(c for c in left if c in right and c not in wanted)
        rows, columns = ("".join(c for c in a if c not in b and c in wanted) for a, b in ((left, right), (right, left)))
        stack = [batch] if batch else []
        y = ctx.op(
            "MatMul", arranged(y, left, *stack, rows, inner), arranged(ctx.input(index), right, *stack, inner, columns)
        )
        left = batch + rows + columns
        y = ctx.reshape(y, [sizes[letter] for letter in left])
    return arranged(y, left, *result)


DECOMPOSITIONS = [_einsum]
