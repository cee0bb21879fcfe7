"""Makes the samples that run a stateful model as it is used: a first step, and then single steps on its own state."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace

import numpy as np

from compatlint.input_specs import with_globs
from compatlint.inputs import distributions
from compatlint.inputs.distributions import Distribution
from compatlint.inputs.samples import Sample, Sampler
from compatlint.inputs.sizes.relations import step_dimensions
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan, Tie
from compatlint.plural import count

_LATER_STEPS = 3
_PROMPT, _PADDING = 6, 2  # tokens
State = Mapping[str, np.ndarray]
Advance = Callable[[Sample], State | None]
FindInvalid = Callable[[Sequence[Sample]], Container[Sample]]


def step_samples(sampler: Sampler, usual: Distribution, advance: Advance, find_invalid: FindInvalid) -> list[Sample]:
    """Returns the valid steps that lie inside the user's sizes. `advance` runs one, and returns the state after it.

    The prompt is padded on the left, as in a batch, unless that is no valid input or gives no finite state.
    """
    plan, given = sampler.plan, sampler.user_inputs.first
    is_given = any(pair.input.name in given or pair.input in sampler.ranged for pair in plan.state)
    if not plan.state or not plan.tried or is_given or (given and plan.cache_axes):
        return []
    for padding in (_PADDING, 0) if sampler.layout.masks else (0,):
        steps = _run(sampler, usual, advance, padding)
        invalid = find_invalid(steps)
        if valid := steps[: next((k for k, step in enumerate(steps) if step in invalid), None)]:
            return [step for step in valid if _is_inside_given_sizes(plan, step.shapes)]
    return []


def describe_steps(plan: SizePlan, steps: Sequence[Sample]) -> list[str]:
    """Returns a note that says how the state was run, or that it was not."""
    if not plan.state:
        return []
    state = {pair.input for pair in plan.state}
    marked = with_globs({str(value.name): value in state for value in plan.model.graph.inputs})
    names = ", ".join(name for name, is_state in marked.items() if is_state)
    if later := sum(step.distribution.name == distributions.LATER_STEP for step in steps):
        return [f"The state ({names}) was fed back from the outputs for {count(later, 'step')}."]
    return [] if all(pair.is_guess for pair in plan.state) else [f"The state ({names}) was not fed back."]


def _run(sampler: Sampler, usual: Distribution, advance: Advance, padding: int) -> list[Sample]:
    plan, steps = sampler.plan, list[Sample]()
    is_guess = all(pair.is_guess for pair in plan.state)
    state: State | None = None
    for index in range(1 + _LATER_STEPS):
        shapes = _shapes(plan, state)
        if state is None:
            state = {pair.input.name: np.zeros(shapes.sizes[pair.input.name]) for pair in plan.state}
            padding = min([padding, *(shapes.sizes[mask.name][-1] - 1 for mask in sampler.layout.masks)])
        if shapes.error or any(list(array.shape) != shapes.sizes[name] for name, array in state.items()):
            break
        aligned = {
            v.name: array for v, array in sampler.layout.fill(shapes, padding).items() if v not in sampler.ranged
        }
        sample = sampler.make(shapes, usual, {**aligned, **state, **sampler.user_inputs.first}, draw=index)
        name = distributions.LATER_STEP if index else distributions.FIRST_STEP
        sample = replace(sample, distribution=replace(usual, name=name, is_guess=is_guess))
        if (state := advance(sample)) is None:
            break
        steps.append(sample)
    return steps


def _shapes(plan: SizePlan, state: State | None) -> Shapes:
    """Returns the shapes for a prompt, or for one new token after `state`. A batch of two is used if it can be."""
    if not plan.cache_axes:
        return (plan.accepted or plan.tried)[0]
    given = {plan.tie(axis): size for axis, size in plan.given.items()}
    batches = [(name, k) for name, k in plan.dynamic_input_axes if plan.is_batch((name, k))]
    chosen: dict[Tie, int] = {
        plan.tie((name, k)): 2 for name, k in batches if any(shapes.sizes[name][k] > 1 for shapes in plan.tried)
    }
    chosen |= dict.fromkeys(step_dimensions(plan), 1 if state else _PROMPT)
    chosen = {tie: min(max(n, given[tie].low), given[tie].high) if tie in given else n for tie, n in chosen.items()}
    chosen |= {plan.tie((name, k)): state[name].shape[k] if state else 0 for name, k in plan.cache_axes}
    # The steps before the user's sizes begin still have to run, to make the state.
    return plan.at(replace(plan, given={}).moved(chosen))


def _is_inside_given_sizes(plan: SizePlan, shapes: Shapes) -> bool:
    return all(low <= shapes.sizes[name][k] <= high for (name, k), (low, high) in plan.given.items())
