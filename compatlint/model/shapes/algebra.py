"""Exact arithmetic on sizes that are not known.

A size is a polynomial over atoms. An atom is a whole number: a dynamic dimension, or what no polynomial can express,
such as a floor or a minimum. Two sizes that compare equal are always equal; two that do not may still be. SymPy could
do this, but it takes longer to import than a check takes to run.
"""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from weakref import WeakValueDictionary

Number = int | Fraction
Bound = Number | float  # a float only when infinite

_MAX_TERMS = 32
_MAX_DEGREE = 16
_MAX_SUBSTITUTIONS = 4
_serials = itertools.count()


@dataclass(eq=False)
class _Atom:
    low: Bound
    high: Bound
    below: Sequence[Size] = ()  # sizes that it never falls under
    above: Sequence[Size] = ()  # sizes that it never exceeds
    serial: int = field(default_factory=_serials.__next__)


_Product = tuple[_Atom, ...]
_Terms = Iterable[tuple[_Product, Number]]
_by_meaning: WeakValueDictionary[object, _Atom] = WeakValueDictionary()


@dataclass(frozen=True)
class Formula:
    """A size that depends on at least one atom. Arithmetic returns a plain number as soon as the atoms cancel."""

    terms: frozenset[tuple[_Product, Number]]

    def __add__(self, other: Size) -> Size:
        return _sum((*self.terms, *_terms(other)))

    def __mul__(self, other: Size) -> Size:
        pairs = list(itertools.product(self.terms, _terms(other)))
        if isinstance(other, Formula) and any(
            len(pairs) > _MAX_TERMS or len(p + q) > _MAX_DEGREE for (p, _), (q, _) in pairs
        ):
            raise OverflowError("the formula is too long to be of use")
        return _sum((tuple(sorted(p + q, key=lambda atom: atom.serial)), a * b) for (p, a), (q, b) in pairs)

    def __neg__(self) -> Size:
        return self * -1

    def __sub__(self, other: Size) -> Size:
        return self + -other

    def __rsub__(self, other: Size) -> Size:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__

    @cached_property
    def low(self) -> Bound:
        """A lower bound, from the bounds of each atom alone."""
        total: Bound = 0
        for product, factor in self.terms:
            if len(product) > 1 and any(atom.low < 0 for atom in product):
                return -math.inf
            ends = [atom.low if factor > 0 else atom.high for atom in product]
            if any(isinstance(end, float) for end in ends):
                return -math.inf
            total += factor * math.prod(ends)
        return total


Size = Number | Formula


def _terms(size: Size) -> _Terms:
    return size.terms if isinstance(size, Formula) else [((), size)]


def _sum(terms: _Terms) -> Size:
    factors: dict[_Product, Number] = {}
    for product, factor in terms:
        factors[product] = factors.get(product, 0) + factor
    kept = {product: int(f) if f.denominator == 1 else f for product, f in factors.items() if f}
    return Formula(frozenset(kept.items())) if any(kept) else kept.get((), 0)


def _low(size: Size) -> Bound:
    return size.low if isinstance(size, Formula) else size


def _high(size: Size) -> Bound:
    return -_low(-size)


def _rounded_down(bound: Bound) -> Bound:
    return bound if isinstance(bound, float) else math.floor(bound)


def unknown(
    meaning: object = None,
    low: Bound = -math.inf,
    high: Bound = math.inf,
    below: Sequence[Size] = (),
    above: Sequence[Size] = (),
) -> Size:
    """Returns a whole number of which only bounds are known.

    Calls with the same `meaning` return the same number. Without a meaning, it is a new one.
    """
    atom = _Atom(-_rounded_down(-low), _rounded_down(high), below, above)
    if atom.low == atom.high:
        return int(atom.low)
    return _sum([((atom if meaning is None else _by_meaning.setdefault(meaning, atom),), 1)])


def exceeds(size: Size, bound: Number, substitutions: int = _MAX_SUBSTITUTIONS) -> bool:
    """Whether `size > bound` can be proved."""
    if _low(size) > bound:
        return True
    linear = [(product[0], factor) for product, factor in _terms(size) if len(product) == 1]
    bounded = [(atom, factor) for atom, factor in linear if (atom.below if factor > 0 else atom.above)]
    if not bounded or not substitutions:
        return False
    # The newest atom is built from older ones, which may cancel once it is replaced by a bound.
    atom, factor = max(bounded, key=lambda term: term[0].serial)
    rest = size - _sum([((atom,), factor)])
    return any(
        exceeds(rest + factor * end, bound, substitutions - 1) for end in (atom.below if factor > 0 else atom.above)
    )


@lru_cache(4096)
def maximum(a: Size, b: Size) -> Size:
    """Returns the larger of two whole numbers."""
    if exceeds(a - b, -1):
        return a
    if exceeds(b - a, -1):
        return b
    return unknown(("max", frozenset((a, b))), max(_low(a), _low(b)), max(_high(a), _high(b)), below=(a, b))


def minimum(a: Size, b: Size) -> Size:
    """Returns the smaller of two whole numbers."""
    return -maximum(-a, -b)


@lru_cache(4096)
def floor(size: Size, divisor: int = 1) -> Size:
    """Returns `size // divisor`, in one canonical form for the many ways in which exporters write it."""
    size = size * Fraction(1, divisor)
    whole = _sum((p, math.floor(f)) for p, f in _terms(size) if not p or f.denominator == 1)
    rest = size - whole
    if not isinstance(rest, Formula):
        return whole
    slack = 1 - Fraction(1, denominator(rest))
    _, leading = min(([atom.serial for atom in product], factor) for product, factor in rest.terms if product)
    if leading < 0:
        return whole - floor(slack - rest)
    # Bounds of single atoms cannot tell that what is left of a size after padding and halving is still positive.
    low = max(_rounded_down(rest.low), next((n for n in (1, 0) if exceeds(rest, n - 1 + slack)), -math.inf))
    return whole + unknown(("floor", rest), low, _high(rest), below=[rest - slack], above=[rest])


def ceiling(size: Size, divisor: int = 1) -> Size:
    """Returns `size / divisor`, rounded up."""
    return -floor(-size, divisor)


def denominator(size: Size) -> int:
    """Returns the least common denominator of a size's coefficients."""
    return math.lcm(*(factor.denominator for _, factor in _terms(size)))


def largest_factor(size: Size) -> Number:
    """Returns the largest magnitude among a size's coefficients."""
    return max(factor if factor > 0 else -factor for _, factor in _terms(size))


def linear_terms(size: Size) -> dict[Size | None, Number] | None:
    """Returns the coefficient of each atom, and under None the constant. Returns None if atoms are multiplied."""
    if any(len(product) > 1 for product, _ in _terms(size)):
        return None
    return {_sum([(product, 1)]) if product else None: factor for product, factor in _terms(size)}


def quotient(a: Size, b: Size) -> Size | None:
    """Returns `a / b` for a non-zero `b`, or None if no polynomial expresses it."""
    if b == 0:
        return None
    (divisor, scale), *others = _terms(b)
    if others:
        ratio = Fraction(dict(_terms(a)).get(divisor, 0), scale)
        return _sum([((), ratio)]) if b * ratio == a else None
    terms = [(Counter(product), factor) for product, factor in _terms(a)]
    if not all(Counter(divisor) <= product for product, _ in terms):
        return None
    return _sum((tuple((product - Counter(divisor)).elements()), Fraction(factor, scale)) for product, factor in terms)


def broadcast(a: Size, b: Size) -> Size:
    """Returns the size to which two axes broadcast, assuming that they do."""
    if a == b or b == 1:
        return a
    if a == 1:
        return b
    for size in sorted((a, b), key=lambda size: isinstance(size, Formula)):
        if size == 0 or exceeds(size, 1):
            return size
    return maximum(a, b) if exceeds(a, 0) and exceeds(b, 0) else unknown(("broadcast", frozenset((a, b))), 0)
