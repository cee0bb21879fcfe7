"""Chooses input sizes for the nodes that are sensitive to them: windows and resizing.

Varying an input is not enough, because 64 and 67 are both even after one stride of 2. Each such node should see an odd
size, an even size and its smallest size on every dynamic axis.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from compatlint.input_specs import SizeRange
from compatlint.model import operators
from compatlint.model.graph import Value
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan, Tie

_SENSITIVE = operators.WINDOWED | {"Resize", "Upsample"}
# From a round size, one more is odd after every stride that rounds up, and one less after every stride that rounds
# down. The powers of two reach the models that take only multiples.
_OFFSETS = (1, -1, 2, -2, 4, 8, 16, 32, 64, 3, 6, 12)
_SMALL_SIZES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 24, 28, 32, 48, 64)
_MAX_FOR_PARITY = 4
_WIDE = 16
NodeAxis = tuple[Value, int]


def window_shapes(plan: SizePlan) -> list[Shapes]:
    """Returns the shapes at a few further sizes, inside the user's ranges, that cover the cases above."""
    ranges = _movable(plan) if plan.tried else {}
    nodes = [node for node in plan.model.nodes if node.op in _SENSITIVE and node.reads] if ranges else []
    axes = [(node.reads[0], axis) for node in nodes for axis in plan.dynamic_axes(node.reads[0]) or () if axis]
    if not axes:
        return []
    found = _for_parity(plan, ranges, axes)
    for moved in [[tie] for tie in ranges] + [list(ranges)]:
        # The first sizes are at the low end of every range, and a narrow map need not fail as a tiny one does.
        wider = {
            tie: min(max(2 * first, _WIDE), given.high)
            for tie, (first, given) in ranges.items()
            if given and tie not in moved
        }
        if (smallest := _smallest(plan, {tie: ranges[tie] for tie in moved}, wider)) and smallest not in found:
            found.append(smallest)
    return [shapes for shapes in found if shapes not in plan.tried]


def _movable(plan: SizePlan) -> dict[Tie, tuple[int, SizeRange | None]]:
    """Returns the first size and the user's range of each dimension that is not a batch, a channel or pinned."""
    movable = {}
    for name, k in plan.dynamic_input_axes:
        given = plan.given.get((name, k))
        is_own = not plan.is_batch((name, k)) and plan.tie((name, k)) not in plan.relations
        if is_own and not plan.is_channel((name, k)) and (not given or given.low < given.high):
            movable[plan.tie((name, k))] = plan.first.sizes[name][k], given
    return movable


def _parities(shapes: Shapes, axes: Sequence[NodeAxis]) -> Iterator[tuple[NodeAxis, int]]:
    for value, axis in axes:
        shape = shapes.type(value).shape or ()
        if axis < len(shape) and isinstance(size := shape[axis], int):
            yield (value, axis), size % 2


def _for_parity(
    plan: SizePlan, ranges: dict[Tie, tuple[int, SizeRange | None]], axes: Sequence[NodeAxis]
) -> list[Shapes]:
    covered = {case for shapes in plan.tried for case in _parities(shapes, axes)}
    wanted = {(axis, parity) for axis, _ in covered for parity in (0, 1)}
    found: list[Shapes] = []
    for offset in _OFFSETS:
        if covered >= wanted or len(found) == _MAX_FOR_PARITY:
            break
        chosen = {tie: first + offset for tie, (first, given) in ranges.items() if _allows(given, first + offset)}
        shapes = plan.at(plan.moved(chosen))
        if not shapes.error and (fresh := set(_parities(shapes, axes)) - covered):
            covered |= fresh
            found.append(shapes)
    return found


def _smallest(plan: SizePlan, ranges: dict[Tie, tuple[int, SizeRange | None]], others: dict[Tie, int]) -> Shapes | None:
    """Shrinks the dimensions in `ranges`, beside `others`. One with a given range is at its low end already."""
    free = {tie: first for tie, (first, given) in ranges.items() if not given}
    resized = [node.writes[0] for node in plan.model.nodes if node.op in _SENSITIVE and node.writes]

    def at(size: int) -> Shapes:
        return plan.at(plan.moved(others | dict.fromkeys(free, size)))

    def fits(size: int) -> bool:
        shapes = at(size)
        return not shapes.error and all(0 not in (shapes.type(value).shape or ()) for value in resized)

    if not free:
        return at(0) if fits(0) else None
    refused = 0
    for size in _SMALL_SIZES:
        if size > min(free.values()):
            break
        if fits(size):
            between = range(refused + 1, size + 1)
            return at(between[bisect_left(between, True, key=fits)])
        refused = size
    return None


def _allows(given: SizeRange | None, size: int) -> bool:
    return given.low <= size <= given.high if given else size > 0
