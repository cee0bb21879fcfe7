"""Proposes input sizes, from the most usual to the least. `choose.py` keeps those that the model takes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from compatlint.input_specs import SizeRange
from compatlint.model.graph import Value
from compatlint.model.shapes.plan import Axis, SizePlan, is_channel_axis

Sizes = dict[str, list[int]]
# Small sizes first, since probes run faster on them; then those that architectures tend to demand.
_IMAGE_SIZES = (64, 96, 128, 224, 256, 320, 384, 512, 640, 32)
_LENGTHS = (16, 24, 32, 64, 77, 128, 512, 1024, 16000, 1)
_LONGEST_PROMPT = 128  # a decoder returns a vocabulary of scores for each token
_USUAL_PROMPT = SizeRange(1, _LENGTHS[0])
_CHANNELS = (3, 1)
_LONG_FIRST_AXES = (16, 2, 64, 128, 1024)  # a first axis may be time, and not a batch
_MULTIPLES = (8, 32, 0)  # that a model may need of its sizes; 0 stands for the size that fitted first


def usual_candidates(plan: SizePlan, end: int) -> Iterator[Sizes]:
    """Yields usual sizes. `end` is 0 for the low end of each range, and 1 for the high end.

    The high end changes every dynamic axis if it can, and otherwise only the batch or only the rest.
    """
    steps = [step for step, length in enumerate(_LENGTHS) if length <= _LONGEST_PROMPT or not plan.cache_axes]
    attempts = [(1, step) for step in steps]
    if end:
        attempts = [(2, step) for step in steps[1:] + steps[:1]] + attempts
    yield from (_sizes(plan, end, batch, channels, step) for channels in _CHANNELS for batch, step in attempts)
    if not end or (plan.tried and plan.first.sizes == _sizes(plan, 0, _LONG_FIRST_AXES[0], _CHANNELS[0], 0)):
        yield from (_sizes(plan, end, batch + end, _CHANNELS[0], 0) for batch in _LONG_FIRST_AXES)


def further_candidates(plan: SizePlan) -> Iterator[Sizes]:
    """Yields sizes that differ widely from each other, for a model that fails in the reference at the planned ones."""
    for batch, step in [(1, 3), (16, 0), (1, 6), (2, 2), (1, 9), (1, 4), (1, 8), (1, 5)]:
        yield _sizes(plan, 0, batch, _CHANNELS[0], step)
    yield _sizes(plan, 0, 1, _CHANNELS[1], 0)


def longest_context_candidates(plan: SizePlan) -> Iterator[Sizes]:
    """Yields a decoder's longest cache and its longest prompt, where `total = past + seq` has an untried high end.

    Ranges such as past=0..511, seq=1..512 and total=1..512 cannot all be at their high ends at once.
    """
    given = {plan.tie(axis): size for axis, size in plan.given.items()}
    caches = {plan.tie(axis) for axis in plan.cache_axes}
    largest = plan.extreme(max)
    reached = {plan.tie((name, k)) for (name, k), size in plan.given.items() if largest[name][k] == size.high}
    for total, terms in plan.relations.items():
        parts = [term[0] for term in terms if len(term) == 1 and not isinstance(term[0], int)]
        if total not in given or total in reached or len(parts) != len(terms) or caches.isdisjoint(parts):
            continue
        unstated = {part: SizeRange(0, given[total].high) if part in caches else _USUAL_PROMPT for part in parts}
        ranges = unstated | given
        lows = {part: ranges[part].low for part in parts}
        spare = given[total].high - sum(lows.values())
        for part in parts:
            longest = min(lows[part] + max(spare, 0), ranges[part].high)
            yield plan.moved({tie: size.high for tie, size in given.items()} | lows | {part: longest})


def _sizes(plan: SizePlan, end: int, batch: int, channels: int, step: int) -> Sizes:
    by_symbol: dict[str, int] = {}
    sizes: Sizes = {}
    for name, rank in plan.ranks.items():
        value, sizes[name] = plan.model.graph.values[name], []
        for k, dim in enumerate(value.declared.shape or (None,) * rank):
            if given := plan.given.get((name, k)):
                size = min(max(given[end], 1), given.high)  # an empty input shows little, and is tried later
            elif isinstance(dim, int):
                size = dim
            else:
                guess = batch if (name, k) in plan.state_batch_axes else _guess(value, k, batch, channels, step)
                size = by_symbol.setdefault(dim, guess) if dim else guess
            sizes[name].append(size)
    return plan.related(sizes)


def _guess(value: Value, axis: int, batch: int, channels: int, step: int) -> int:
    if axis == 0:
        return batch
    if is_channel_axis(value, axis):
        return channels
    return (_IMAGE_SIZES if len(value.declared.shape or ()) >= 4 else _LENGTHS)[step]


def odd_candidates(plan: SizePlan, batch: int) -> Iterator[dict[str, list[int]]]:
    """Yields edge-case sizes: odd ones that all differ, then equal odd ones, then round ones that differ."""
    first, free = plan.first.sizes, [axis for axis in plan.dynamic_input_axes if axis not in plan.given]
    movable = [
        axis
        for axis in plan.dynamic_input_axes
        if (axis in plan.given and plan.given[axis].high - plan.given[axis].low > 1)
        or (axis in free and not plan.is_batch(axis) and not plan.is_channel(axis))
    ]
    by_name = {axis: plan.tie(axis) for axis in movable}
    by_place = {(name, k): k - len(first[name]) for name, k in movable}
    attempts: list[tuple[Mapping[Axis, object], int]] = [(by_name, 1), (by_place, 1), (dict.fromkeys(movable), 1)]
    attempts += [(groups, multiple) for multiple in _MULTIPLES for groups in (by_name, by_place)]
    for groups, multiple in attempts if movable else ():
        turns = list(dict.fromkeys(groups.values()))
        chosen = {plan.tie(axis): batch for axis in free if axis[1] == 0 or axis in plan.state_batch_axes}
        for name, k in reversed(movable):
            usual = _guess(plan.model.graph.values[name], k, batch=1, channels=1, step=0)
            turn = turns.index(groups[name, k])
            chosen[plan.tie((name, k))] = _beyond(first[name][k], usual, plan.given.get((name, k)), multiple, turn)
        yield plan.moved(chosen)


def _beyond(first: int, usual: int, bounds: SizeRange | None, multiple: int, turn: int) -> int:
    """A size a little above the first and the usual one, and strictly inside `bounds`. Each `turn` gets another."""
    step, remainder, start = (
        (2, 1, max(first, usual) + 2) if multiple == 1 else (multiple or max(first, 1), 0, max(first + 1, usual))
    )
    stop = bounds.high if bounds else start + 64 * step
    for low in (start, first + 1):
        if sizes := range(low + (remainder - low) % step, stop, step):
            # Odd sizes lie far enough apart to still differ after a few halvings.
            spacing = 5 if multiple == 1 and len(sizes) > 5 * turn else 1
            return sizes[turn * spacing % len(sizes)]
    return min(first + 1, stop)
