"""Chooses the input sizes at which a model is checked."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import replace

from compatlint.errors import UsageError
from compatlint.input_specs import SizeRange, setting_for
from compatlint.inputs.ranges import ranges_of
from compatlint.inputs.sizes import relations
from compatlint.inputs.sizes.candidates import (
    Sizes,
    further_candidates,
    longest_context_candidates,
    odd_candidates,
    usual_candidates,
)
from compatlint.inputs.sizes.given import given_sizes
from compatlint.inputs.sizes.given import unmatched_names as unmatched_names
from compatlint.model.io.load import Model
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import Relations, SizePlan, Tie, describe
from compatlint.model.state import find_state, find_switch
from compatlint.model.validate import validate, validate_nodes
from compatlint.options import Options

_GUESSED_RANKS = (2, 4, 3, 1, 5)
_SIDE = 6  # of every axis of an input whose rank is guessed
_MAX_SUMS = 4
_CHANNEL_NAMES = ("c", "ch")


def plan_and_validate(model: Model, options: Options, given: Mapping[str, tuple[int, ...]]) -> SizePlan:
    """Chooses sizes for a model and validates it at them. `given` has the shapes of the user's inputs.

    Raises InvalidModelError, or UsageError if the user's sizes or ranges do not fit.
    """
    validate_nodes(model)
    ranges_of([*model.graph.inputs, *model.graph.defaults], options.ranges)
    plan = plan_sizes(model, options, given)
    validate(model, plan)
    return plan


def plan_sizes(model: Model, options: Options, real: Mapping[str, tuple[int, ...]]) -> SizePlan:
    """Chooses the input sizes at which to check a model.

    `real` holds the shapes of the user's own inputs, which take precedence over `--shape` and `--dim`.
    """
    plan = _empty_plan(model, *given_sizes(model, options, real))
    plan.state = find_state(model.graph, options.state)
    switch = find_switch(model.graph, plan.state)
    if switch and switch.input.name not in real and not setting_for(options.ranges, switch.input.name):
        plan.switch = switch
    plan.relations = {**relations.empty_caches(plan), **relations.stated_relations(plan, options.dims)}
    if _unranked(plan):
        return plan
    if not _choose_first(plan):
        _explain_misfit(plan, 0)
        return plan
    _add_implied_ranges(plan, stated=options.dims)
    if not (options.inputs or options.arrays):
        _vary_false_channels(plan)
    _choose_others(plan)
    for corner in _corners(plan):
        plan.try_first_fit([corner])
    _note_untried_zero(plan)
    return plan


def substitute_shapes(plan: SizePlan) -> Iterator[Shapes]:
    """Yields further sizes that the model seems to take, for the probe to use if the planned ones fail.

    An input with no declared rank gets a guessed one here, and never in the plan, so that no rule or fix relies on it.
    """
    if unranked := _unranked(plan):
        for rank in _GUESSED_RANKS:
            guessed = _empty_plan(plan.model, plan.ranks | dict.fromkeys(unranked, rank), plan.given)
            if _choose_first(guessed):
                square = guessed.at(guessed.moved({tie: _SIDE for tie in guessed.ties if tie[0] in unranked}))
                yield guessed.first if square.error else square
    elif plan.tried:
        found = dict.fromkeys(map(plan.at, further_candidates(plan)))
        yield from (shapes for shapes in found if not shapes.error and shapes not in plan.tried)


def _empty_plan(model: Model, ranks: Mapping[str, int], given: Mapping[tuple[str, int], SizeRange]) -> SizePlan:
    inputs = [value for value in model.graph.inputs if value.declared.kind == "tensor" and value.name in ranks]
    dynamic = [
        (value.name, k)
        for value in inputs
        for k, dim in enumerate(value.declared.shape or (None,) * ranks[value.name])
        if not isinstance(dim, int)
    ]
    return SizePlan(model, dynamic, dict(given), ranks={value.name: ranks[value.name] for value in inputs})


def _unranked(plan: SizePlan) -> list[str]:
    inputs = plan.model.graph.inputs
    return [value.name for value in inputs if value.declared.kind == "tensor" and value.name not in plan.ranks]


def _choose_first(plan: SizePlan) -> bool:
    """Finds the relations between the dimensions, and the first sizes that the model takes."""
    stated = plan.relations
    by_input = {frozenset(plan.tie(axis) for axis in plan.dynamic_input_axes if axis[0] == name) for name in plan.ranks}
    if len(by_input - {frozenset()}) > 1:
        plan.relations = {**relations.derived_relations(plan, allows_constants=False), **stated}
        plan.relations = {**plan.relations, **_covering_relations(plan)}
    if plan.try_first_fit(usual_candidates(plan, 0)) or not plan.dynamic_input_axes:
        return bool(plan.tried)
    plan.relations = stated
    for attempt in ({**relations.derived_relations(plan, allows_constants=True), **stated}, stated):
        plan.relations = attempt
        if plan.try_first_fit(usual_candidates(plan, 0)):
            return True
    return False


def _covering_relations(plan: SizePlan) -> Relations:
    """Finds the dimensions that must be at least as long as a concatenation, as a mask that is sliced or indexed is.

    No operator equates the two, so each is tried at that length and at one less.
    """
    named = {tie: terms for tie, terms in relations.named_relations(plan).items() if tie not in plan.relations}
    caches = {plan.tie(axis) for axis in plan.cache_axes}
    batches = {plan.tie(axis) for axis in plan.dynamic_input_axes if axis[1] == 0}
    for terms in relations.cache_lengths(plan)[:_MAX_SUMS]:
        used = {factor for term in terms for factor in term}
        others = [tie for tie in plan.ties if tie not in used | caches | batches | plan.relations.keys()]

        def fits(shortened: Tie | None) -> bool:
            tried = {tie: [*terms, (-1,)] if tie == shortened else terms for tie in others}  # noqa: B023
            unbounded = replace(plan, given={}, relations={**plan.relations, **tried})
            return not plan.at(next(usual_candidates(unbounded, 0))).error

        if others and fits(None) and (found := {tie: terms for tie in others if not fits(tie)}):
            return {**named, **found}
    return named


def _add_implied_ranges(plan: SizePlan, stated: Mapping[str, object]) -> None:
    """Gives a range to each sum whose parts have one. Two equal dimensions may broadcast, so they imply nothing."""
    for tie, terms in plan.relations.items():
        given = {plan.tie(axis): size for axis, size in plan.given.items()}
        factors = [factor for term in terms for factor in term]
        is_known = all(factor >= 0 if isinstance(factor, int) else factor in given for factor in factors)
        if is_known and tie not in given and (tie in stated or len(terms) > 1):
            ends = (plan.evaluate(terms, {other: size[end] for other, size in given.items()}) for end in (0, 1))
            implied = SizeRange(*ends)
            plan.given |= {axis: implied for axis in plan.dynamic_input_axes if plan.tie(axis) == tie}


def _vary_false_channels(plan: SizePlan) -> None:
    """Frees the second axis of a 4-D input that is no image, as in [N,T,8,64], if the model takes another size."""
    for name, k in filter(plan.is_channel, plan.dynamic_input_axes):
        label = str(plan.tie((name, k))).lower()
        is_image = "channel" in label or label in _CHANNEL_NAMES or {(name, 2), (name, 3)} <= {*plan.dynamic_input_axes}
        if not is_image and not plan.at(plan.moved({plan.tie((name, k)): plan.first.sizes[name][k] + 2})).error:
            plan.not_channels.add((name, k))


def _choose_others(plan: SizePlan) -> None:
    has_range = any(size.low < size.high for size in plan.given.values())
    is_free = any(axis not in plan.given and plan.tie(axis) not in plan.relations for axis in plan.dynamic_input_axes)
    # Without a range to cover, an edge-case size serves as the second one, which saves every later stage a pass.
    if not has_range and plan.try_first_fit(odd_candidates(plan, batch=2)):
        return
    has_high_end = not (has_range or is_free) or plan.try_first_fit(usual_candidates(plan, 1))
    longest = list(longest_context_candidates(plan))
    for sizes in longest:
        plan.try_first_fit([sizes])
    if not has_high_end and not (longest and all(plan.at(sizes) in plan.tried for sizes in longest)):
        _explain_misfit(plan, 1)
        _try_longest_cache(plan)
    plan.try_first_fit(odd_candidates(plan, batch=1))


def _try_longest_cache(plan: SizePlan) -> None:
    """Tries the longest cache that the model takes, where the user's range goes past its table of positions."""
    if not (axis := next((axis for axis in plan.cache_axes if axis in plan.given), None)):
        return

    def at(length: int) -> Sizes:
        return plan.moved({**_single_step(plan), plan.tie(axis): length})

    lengths = range(plan.first.sizes[axis[0]][axis[1]], plan.given[axis].high + 1)
    fitting = bisect_left(lengths, True, key=lambda length: bool(plan.at(at(length)).error))
    if fitting and plan.try_first_fit([at(lengths[fitting - 1])]):
        plan.notes.append(f"The cache was checked up to a length of {lengths[fitting - 1]}.")


def _single_step(plan: SizePlan) -> dict[Tie, int]:
    """Returns the fewest new tokens that the user's ranges allow."""
    given = {plan.tie(axis): size for axis, size in plan.given.items()}
    return {tie: max(given[tie].low, 1) if tie in given else 1 for tie in relations.step_dimensions(plan)}


def _corners(plan: SizePlan) -> Iterator[Sizes]:
    """Yields the smallest sizes, with whatever may be empty, and for related dimensions the largest.

    A range of sizes for TensorRT is made of the extremes of those tried, and each of its ends must fit the model.
    """
    smallest: dict[Tie, int] = {plan.tie(axis): 0 for axis in plan.empty_axes}
    together = plan.moved(smallest | (_single_step(plan) if plan.cache_axes else {}))
    yield together
    if len(smallest) > 1 and plan.at(together).error:  # one axis that cannot be empty does not excuse the others
        yield from (plan.moved({tie: 0}) for tie in smallest if tie not in plan.relations)
    if any(len(terms) > 1 for terms in plan.relations.values()):
        yield plan.related(plan.extreme(max))


def _note_untried_zero(plan: SizePlan) -> None:
    for (name, k), size in plan.given.items():
        if not size.low and all(shapes.sizes[name][k] for shapes in plan.tried):
            plan.notes.append(f"The model does not take a size of 0 on axis {k} of {name!r}, so that was left out.")
            return


def _explain_misfit(plan: SizePlan, end: int) -> None:
    """Reports that no candidate fits: as a UsageError if the user gave every size, and otherwise as a note."""
    if plan.declared.error:
        return
    sizes = next(usual_candidates(plan, end))
    error = plan.at(sizes).error
    if not error or not error.node:
        return
    problem = f"at {describe(sizes)}, {error.node.op} node {error.node.name or error.node.path!r} fails: {error}"
    if all(axis in plan.given or plan.tie(axis) in plan.relations for axis in plan.dynamic_input_axes) and plan.given:
        raise UsageError(f"the sizes given do not fit the model: {problem}")
    plan.notes.append(f"The model declares dynamic sizes that it cannot take: {problem}.")
