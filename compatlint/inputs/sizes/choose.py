"""Chooses the input sizes at which a model is checked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from compatlint.errors import UsageError
from compatlint.input_specs import SizeRange, match_name, setting_for
from compatlint.model.graph import Value
from compatlint.model.io.load import Model
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import Axis, SizePlan, describe, is_channel_axis
from compatlint.model.validate import validate
from compatlint.options import Options, did_you_mean

# Small sizes first, since probes run faster on them; then those that architectures tend to demand.
_IMAGE_SIZES = (64, 96, 128, 224, 256, 320, 384, 512, 640, 32)
_LENGTHS = (16, 24, 32, 64, 77, 128, 512, 1024, 16000, 1)
_CHANNELS = (3, 1)
_MULTIPLES = (8, 32, 0)  # that a model may need of its sizes; 0 stands for the size that fitted first


def plan_and_validate(model: Model, options: Options, given: Mapping[str, tuple[int, ...]]) -> SizePlan:
    """Chooses sizes for a model and validates it at them. `given` has the shapes of the user's inputs.

    Raises InvalidModelError, or UsageError if the user's sizes do not fit.
    """
    plan = plan_sizes(model, options, given)
    validate(model, plan)
    return plan


def plan_sizes(model: Model, options: Options, real: Mapping[str, tuple[int, ...]]) -> SizePlan:
    """Chooses the input sizes at which to check a model.

    `real` holds the shapes of the user's own inputs, which take precedence over `--shape` and `--dim`.
    """
    ranks, given = _given_sizes(model, options, real)
    inputs = [value for value in model.graph.inputs if value.declared.kind == "tensor"]
    dynamic_input_axes = [
        (value.name, k)
        for value in inputs
        for k, dim in enumerate(value.declared.shape or (None,) * ranks.get(value.name, 0))
        if not isinstance(dim, int)
    ]
    plan = SizePlan(model, dynamic_input_axes, given)
    if any(value.name not in ranks for value in inputs):
        return plan
    if not plan.try_first_fit(_candidates(plan, inputs, ranks, 0)):
        _explain_misfit(plan, inputs, ranks, 0)
        return plan
    has_range = any(size.low < size.high for size in given.values())
    is_free = any(axis not in given for axis in dynamic_input_axes)
    # Without a range to cover, an edge-case size serves as the second one, which saves every later stage a pass.
    if not has_range and plan.try_first_fit(_odd_candidates(plan, batch=2)):
        return plan
    if (has_range or is_free) and not plan.try_first_fit(_candidates(plan, inputs, ranks, 1)):
        _explain_misfit(plan, inputs, ranks, 1)
    plan.try_first_fit(_odd_candidates(plan, batch=1))
    return plan


def _odd_candidates(plan: SizePlan, batch: int) -> Iterator[dict[str, list[int]]]:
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
        chosen = {plan.tie(axis): batch for axis in free if axis[1] == 0}
        for name, k in reversed(movable):
            usual = _guess(plan.model.graph.values[name], k, batch=1, channels=1, step=0)
            turn = turns.index(groups[name, k])
            chosen[plan.tie((name, k))] = _beyond(first[name][k], usual, plan.given.get((name, k)), multiple, turn)
        yield plan.moved(chosen)


def _beyond(first: int, usual: int, bounds: SizeRange | None, multiple: int, turn: int) -> int:
    """A size a little above the first and the usual one, and strictly inside `bounds`. Each `turn` gets another."""
    step, remainder, start = (
        (2, 1, max(first, usual) + 2) if multiple == 1 else (multiple or first, 0, max(first + 1, usual))
    )
    stop = bounds.high if bounds else start + 64 * step
    for low in (start, first + 1):
        if sizes := range(low + (remainder - low) % step, stop, step):
            # Odd sizes lie far enough apart to still differ after a few halvings.
            spacing = 5 if multiple == 1 and len(sizes) > 5 * turn else 1
            return sizes[turn * spacing % len(sizes)]
    return first + 1


def _explain_misfit(plan: SizePlan, inputs: list[Value], ranks: dict[str, int], end: int) -> None:
    """Reports that no candidate fits: as a UsageError if the user gave every size, and otherwise as a note."""
    if plan.declared.error:
        return
    sizes = next(_candidates(plan, inputs, ranks, end))
    error = Shapes(plan.model, sizes).error
    if not error or not error.node:
        return
    problem = f"at {describe(sizes)}, {error.node.op} node {error.node.name or error.node.path!r} fails: {error}"
    if all(axis in plan.given for axis in plan.dynamic_input_axes):
        raise UsageError(f"the sizes given do not fit the model: {problem}")
    plan.notes.append(f"The model declares dynamic sizes that it cannot take: {problem}.")


def _candidates(plan: SizePlan, inputs: list[Value], ranks: dict[str, int], end: int) -> Iterator[dict[str, list[int]]]:
    """Yields usual sizes. `end` is 0 for the low end of each range, and 1 for the high end.

    The high end changes every dynamic axis if it can, and otherwise only the batch or only the rest.
    """
    steps = list(range(len(_IMAGE_SIZES)))
    attempts = [(1, step) for step in steps]
    if end:
        attempts = [(2, step) for step in steps[1:] + steps[:1]] + attempts
    seen = []
    for channels in _CHANNELS:
        for batch, step in attempts:
            by_symbol: dict[str, int] = {}
            sizes: dict[str, list[int]] = {}
            for value in inputs:
                sizes[value.name] = []
                for k, dim in enumerate(value.declared.shape or (None,) * ranks[value.name]):
                    if (value.name, k) in plan.given:
                        size = plan.given[value.name, k][end]
                    elif isinstance(dim, int):
                        size = dim
                    else:
                        guess = _guess(value, k, batch, channels, step)
                        size = by_symbol.setdefault(dim, guess) if dim else guess
                    sizes[value.name].append(size)
            if sizes not in seen:
                seen.append(sizes)
                yield sizes


def _guess(value: Value, axis: int, batch: int, channels: int, step: int) -> int:
    if axis == 0:
        return batch
    if is_channel_axis(value, axis):
        return channels
    return (_IMAGE_SIZES if len(value.declared.shape or ()) >= 4 else _LENGTHS)[step]


def _given_sizes(
    model: Model, options: Options, real: Mapping[str, tuple[int, ...]]
) -> tuple[dict[str, int], dict[Axis, SizeRange]]:
    ranks: dict[str, int] = {}
    given: dict[Axis, SizeRange] = {}
    by_symbol = {name: size for name, size in options.dims.items() if isinstance(size, SizeRange)}
    for value in model.graph.inputs:
        declared, spec = value.declared.shape, setting_for(options.shapes, value.name)
        if value.name in real:
            spec = tuple(SizeRange(size, size) for size in real[value.name])
        if declared is not None or spec is not None:
            ranks[value.name] = len(declared if declared is not None else spec or ())
        if spec is None:
            continue
        pairs = list(zip(declared or (None,) * len(spec), spec, strict=False))
        if ranks[value.name] != len(spec) or any(isinstance(d, int) and s and s != (d, d) for d, s in pairs):
            written = "x".join(str(size or -1) for size in spec)
            raise UsageError(f"input {value.name!r} is {value.declared}, so it cannot take the shape {written}")
        for k, (dim, size) in enumerate(pairs):
            if size and not isinstance(dim, int):
                given[value.name, k] = size
                if dim:
                    by_symbol[dim] = size
    for value in model.graph.inputs:
        for k, dim in enumerate(value.declared.shape or ()):
            if isinstance(dim, str) and dim in by_symbol:
                given.setdefault((value.name, k), by_symbol[dim])
    return ranks, given


def unmatched_names(model: Model, options: Options) -> dict[str, str]:
    """Returns a message for each name in --dim, --shape, --range and `state` that this model lacks.

    A model with no named dims passes, so that the command that pinned them can be run again.
    """
    inputs = [value.name for value in model.graph.inputs]
    symbols = sorted({d for value in model.graph.inputs for d in value.declared.shape or () if isinstance(d, str)})
    named_and_known = [
        ("dim", list(options.dims) if symbols else [], symbols),
        ("input", [*options.shapes, *options.ranges, *options.state], inputs),
    ]
    return {
        f"{kind}:{name}": f"it has no {kind} named {name!r} (it has {', '.join(map(repr, known)) or 'none'})."
        + did_you_mean(name, map(str, known))
        for kind, named, known in named_and_known
        for name in named
        if name not in known and (kind == "dim" or all(match_name(name, str(each)) is None for each in known))
    }
