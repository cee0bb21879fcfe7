"""Compares the shapes of a rewritten model with those of its original, at many edge-case input sizes.

This catches mistakes in rewrites but proves nothing: each must be right for every size by construction.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from compatlint.input_specs import SizeRange
from compatlint.model import operators
from compatlint.model.io.load import Model
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import Axis, SizePlan, describe, element_count

_LENGTHS = (1, 2, 3, 7, 13, 37, 101, 263, 1031, 4099)
_BATCHES = (1, 3, 2, 5)
_MULTIPLE = 32  # for the models that take no odd size
_MAX_GROWTH = 16  # of the inputs, for a size that is run and not only inferred
_MAX_THRESHOLDS = 4
_LARGEST_THRESHOLD = 2**20  # anything beyond it stands for "to the end"
_COMPARISONS = operators.ORDERING | {"Mod"}


def shape_disagreement(original: SizePlan, candidate: Model) -> str | None:
    """Says where the candidate refuses a size that the original takes, or gives an output another shape.

    A candidate that takes more sizes than the original does no harm.
    """
    for expected in edge_case_shapes(original, candidate):
        actual, where = Shapes(candidate, expected.sizes, stops_at_error=True), f"at {describe(expected.sizes)}"
        if actual.error:
            return f"{where}, which the original takes, it fails: {actual.error}"
        for old, new in zip(original.model.graph.outputs, candidate.graph.outputs, strict=False):
            wanted, found = expected.type(old), actual.type(new)
            if wanted.shape is None or found.shape is None:
                continue
            pairs = zip(wanted.shape, found.shape, strict=False)
            if len(wanted.shape) != len(found.shape) or any(
                isinstance(a, int) and isinstance(b, int) and a != b for a, b in pairs
            ):
                return f"{where}, {old.name!r} is {found}, not {wanted}"
    return None


def edge_case_shapes(original: SizePlan, candidate: Model) -> list[Shapes]:
    """Returns the original's shapes at about a dozen valid sizes that are not in `tried`, smallest first.

    Sizes stay inside the ranges that the user gave, and those that the candidate has pinned do not move.
    """
    if not original.tried:
        return []
    declared = {value.name: value.declared.shape or () for value in candidate.graph.inputs}
    pinned = {(name, k) for name, shape in declared.items() for k, dim in enumerate(shape) if isinstance(dim, int)}
    axes = [axis for axis in original.dynamic_input_axes if axis not in pinned and not original.is_channel(axis)]
    lengths = dict.fromkeys([*_LENGTHS, *(size + step for size in _thresholds(original) for step in (0, 1))])
    found: dict[Shapes, None] = {}
    for turn, length in enumerate(lengths if axes else ()):
        attempts = (original.at(sizes) for sizes in _attempts(original, axes, length, turn))
        if fitting := next((shapes for shapes in attempts if not shapes.error), None):
            found[fitting] = None
    return sorted((shapes for shapes in found if shapes not in original.tried), key=element_count)


def unseen_shapes(original: SizePlan, candidate: Model) -> list[Shapes]:
    """Returns the largest edge-case size that is still cheap to run, for verifying a repair; none if there is none."""
    room = _MAX_GROWTH * max(map(element_count, original.tried), default=0)
    return [shapes for shapes in edge_case_shapes(original, candidate) if element_count(shapes) <= room][-1:]


def _attempts(plan: SizePlan, axes: list[Axis], length: int, turn: int) -> Iterator[dict[str, list[int]]]:
    """Lengths that differ, then equal ones, then round ones; then all of that again with the batch left alone."""
    names = list(dict.fromkeys(plan.tie(axis) for axis in axes if not plan.is_batch(axis)))
    rounded = length + -length % _MULTIPLE
    for moves_batch, (start, step) in itertools.product(
        (True, False), [(length, 4), (length, 0), (rounded, _MULTIPLE), (rounded, 0)]
    ):
        chosen = {}
        for axis in axes:
            if not plan.is_batch(axis):
                size = start + step * ((names.index(plan.tie(axis)) + turn) % len(names))
            elif moves_batch:
                size = _BATCHES[turn % len(_BATCHES)] if names else length
            else:
                continue
            chosen[plan.tie(axis)] = _inside(size, plan.given.get(axis))
        yield plan.moved(chosen)


def _inside(size: int, bounds: SizeRange | None) -> int:
    """Moves a size into the user's range. A range of one size came from sample inputs, and is no limit."""
    if not bounds or bounds.low == bounds.high or bounds.low <= size <= bounds.high:
        return size
    return bounds.low + size % (bounds.high - bounds.low + 1)


def _thresholds(plan: SizePlan) -> list[int]:
    """The largest constants past which the graph may behave otherwise, in slices and comparisons of sizes."""
    shapes, sizes = plan.first, set[int]()
    for node in plan.model.nodes:
        if node.op == "Slice" and node.writes and plan.dynamic_axes(node.writes[0]):
            limits, source = node.inputs[1:3], node.reads[0]
            sizes.update(node.attribute("starts", []) + node.attribute("ends", []))
            if not plan.depends_on_sizes(source):  # a table, which a longer input runs past
                sizes.update(shapes.type(source).sizes or ())
        elif node.op in _COMPARISONS and all(shapes.value(value) is not None for value in node.reads):
            limits = node.inputs if any(map(plan.depends_on_sizes, node.reads)) else []
        else:
            continue
        for value in limits:
            if value and not plan.depends_on_sizes(value) and (array := shapes.value(value)) is not None:
                sizes.update(int(size) for size in array.reshape(-1).tolist() if abs(size) < _LARGEST_THRESHOLD)
    return sorted({abs(size) for size in sizes if 3 < abs(size) < _LARGEST_THRESHOLD})[-_MAX_THRESHOLDS:]
