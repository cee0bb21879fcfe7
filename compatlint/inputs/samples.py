"""Builds samples: one array for each input of a model."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from onnx import TensorProto

from compatlint.errors import UsageError
from compatlint.input_specs import ValueRange
from compatlint.inputs import distributions
from compatlint.inputs.distributions import Distribution
from compatlint.inputs.generate import generate, numpy_dtype
from compatlint.inputs.images import ImageInput
from compatlint.inputs.positions import TokenLayout
from compatlint.inputs.ranges import generate_in_range, ranges_of
from compatlint.inputs.sizes.for_images import shapes_for_images
from compatlint.inputs.sizes.windows import window_shapes
from compatlint.inputs.user_inputs import Feed, UserInputs
from compatlint.model import operators
from compatlint.model.graph import Value
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan, describe, element_count
from compatlint.model.types import Type
from compatlint.scratch import Scratch

_MAX_INPUT_ELEMENTS = 2**28
_SETTING = 4  # an input of so few elements, beside larger ones, is more likely a scale or a threshold than data
_SMALLEST_PHOTO = 128


@dataclass(frozen=True, eq=False)
class Sample:
    """One set of inputs, as the paths of `.npy` files."""

    shapes: Shapes
    distribution: Distribution
    inputs: Mapping[Value, str]
    has_guessed_sizes: bool = False  # edge-case sizes that the user did not ask for

    @property
    def is_guess(self) -> bool:
        """Whether the model may never be given such values or sizes, so that a fault on it is only a warning."""
        return self.distribution.is_guess or self.has_guessed_sizes

    @property
    def feeds(self) -> dict[str, str]:
        """The files by the inputs' names."""
        return {value.name: file for value, file in self.inputs.items()}

    def __str__(self) -> str:
        return f"{self.distribution.name} at {describe(self.shapes.sizes)}"


class NoInputsError(Exception):
    """No input can be made for the model. `is_curable` when other sizes would do."""

    def __init__(self, reason: str, *, is_curable: bool) -> None:
        super().__init__(reason)
        self.is_curable = is_curable


def save(array: np.ndarray, scratch: Scratch) -> str:
    """Writes an array to a new scratch file, and returns its path."""
    path = scratch.new_path(".npy")
    np.save(path, array, allow_pickle=False)
    return str(path)


@dataclass(frozen=True)
class Sampler:
    """Makes samples from the user's inputs, and generates whatever those leave out."""

    plan: SizePlan
    user_inputs: UserInputs
    scratch: Scratch
    ranges: Mapping[str, ValueRange] = field(default_factory=dict)

    @cached_property
    def ranged(self) -> dict[Value, ValueRange]:
        """The inputs whose range of values the user gave."""
        return ranges_of(self.plan.model.graph.inputs, self.ranges)

    @cached_property
    def layout(self) -> TokenLayout:
        """The inputs that must agree with the length of a cache."""
        return TokenLayout.of(self.plan)

    def standard_set(self, distribution: Distribution, tried: Sequence[Shapes] = ()) -> list[Sample]:
        """Makes the samples that a model is checked on, at the sizes in `tried` or else at those of the plan.

        They are two at the first size, since a runtime may keep state, one at each other size, and then the guesses.
        """
        if not (tried := tried or self.plan.tried):
            raise NoInputsError("no input sizes that compatlint tried fit the model", is_curable=True)
        first, *others = self.user_inputs.feeds or [{}]
        samples, guesses = [self.make(tried[0], distribution, first)], distributions.GUESSES
        if others:
            samples += [self.make(self._shapes_for(feed), distribution, feed, k) for k, feed in enumerate(others, 1)]
        elif not first and not self.ranged and self._takes_only_photos():
            # These runs are slow. An image in 0..1 lies within the noise, so it is no guess.
            samples.append(self.make(tried[0], replace(distributions.UNIT_IMAGE, is_guess=False), {}, draw=1))
            guesses = (distributions.PIXEL_IMAGE,)
            if any(node.op in operators.EXPONENTIAL for node in self.plan.model.nodes):
                guesses += (distributions.LOGITS,)
        else:
            shifted = {name: _shifted(given) for name, given in first.items()}
            samples.append(self.make(tried[0], distribution, shifted, draw=1))
        further = [*tried[1:], *shapes_for_images(self.plan, first)]
        samples += [self.make(shapes, distribution, first) for shapes in further]
        if self.plan.switch:  # the branch for an empty cache needs two samples too, to show that its outputs respond
            name, k = self.plan.cache_axes[0]
            samples += [self.make(each, distribution, first, draw=1) for each in further if not each.sizes[name][k]]
        for shapes in window_shapes(self.plan):
            sample = self.make(shapes, distribution, first)
            samples.append(replace(sample, has_guessed_sizes=not self._are_sizes_given(shapes)))
        if any(value.name not in first and low < high for value, (low, high) in self.ranged.items()):
            for draw, each in enumerate(distributions.ACROSS_RANGES, 2):
                spread = replace(distribution, name=each.name, in_range=each.in_range)
                samples.append(replace(self.make(tried[0], spread, first, draw), distribution=spread))
        samples += self.guesses(guesses, distribution, tried[0])
        return sorted(samples, key=lambda sample: sample.is_guess)

    def guesses(self, guessed: Iterable[Distribution], usual: Distribution, shapes: Shapes) -> list[Sample]:
        """Makes a sample of each guessed distribution. User inputs and ranges leave nothing to guess."""
        if self.user_inputs.first or not self._guessed_inputs:
            return []
        return [
            self.make(shapes, replace(distribution, integers=usual.integers), {}, draw, for_settings=usual)
            for draw, distribution in enumerate(guessed, 2)
        ]

    def make(
        self,
        shapes: Shapes,
        distribution: Distribution,
        given: Feed,
        draw: int = 0,
        for_settings: Distribution | None = None,
    ) -> Sample:
        """Makes one sample. `for_settings` fills the tiny inputs, such as thresholds, that stand beside real data."""
        if element_count(shapes) > _MAX_INPUT_ELEMENTS:
            raise NoInputsError(f"inputs of {describe(shapes.sizes)} are too large to make", is_curable=True)
        has_data = any(math.prod(sizes) > _SETTING for sizes in shapes.sizes.values())
        inputs, aligned = {}, self.layout.fill(shapes)
        for value in shapes.model.graph.inputs:
            if value.name in given:
                array = _as_declared(value, given[value.name], shapes)
            elif value in self.ranged:
                array = generate_in_range(
                    value, tuple(shapes.sizes[value.name]), self.ranged[value], distribution, draw
                )
            elif value in aligned:
                array = aligned[value]
            else:
                is_setting = has_data and math.prod(shapes.sizes.get(value.name, ())) <= _SETTING
                is_usual = is_setting or value not in self._guessed_inputs
                array = generate(value, shapes, for_settings if for_settings and is_usual else distribution, draw)
            if array is None:
                raise NoInputsError(f"compatlint cannot make an input of type {value.declared}", is_curable=False)
            inputs[value] = save(array, self.scratch)
        if self.ranged and not self._guessed_inputs and distribution is distributions.NOISE:
            distribution = replace(distribution, name=distributions.IN_RANGE)
        return Sample(shapes, distributions.GIVEN if given else distribution, inputs)

    def carried_over(self, sample: Sample) -> Sample:
        """Adapts another model's sample to this model, which has the same inputs but perhaps in other types."""
        inputs = {}
        for value in self.plan.model.graph.inputs:
            file, dtype = sample.feeds[value.name], numpy_dtype(value.declared)
            is_same = np.load(file, mmap_mode="r").dtype == dtype
            inputs[value] = file if is_same else save(np.load(file).astype(dtype), self.scratch)
        return replace(sample, shapes=self._shapes_at(sample.shapes.sizes), inputs=inputs)

    @cached_property
    def _guessed_inputs(self) -> list[Value]:
        """The float inputs whose range is unknown. A state is left out, since only the model decides its values."""
        known = {*self.ranged, *(pair.input for pair in self.plan.state if not pair.is_guess)}
        dtypes = {value: numpy_dtype(value.declared) for value in self.plan.model.graph.inputs if value not in known}
        return [value for value, dtype in dtypes.items() if dtype is not None and dtype.kind == "f"]

    def _takes_only_photos(self) -> bool:
        def is_a_photo(known: Type) -> bool:
            smallest, shorter_side, _ = sorted(known.sizes[1:]) if known.sizes and len(known.sizes) == 4 else (0, 0, 0)
            return known.dtype == TensorProto.FLOAT and smallest in (1, 3) and shorter_side >= _SMALLEST_PHOTO

        inputs = self.plan.model.graph.inputs
        return bool(inputs) and all(is_a_photo(self.plan.first.type(value)) for value in inputs)

    def _are_sizes_given(self, shapes: Shapes) -> bool:
        first = self.plan.first.sizes
        moved = [(name, k) for name, k in self.plan.dynamic_input_axes if shapes.sizes[name][k] != first[name][k]]
        return all(axis in self.plan.given or self.plan.tie(axis) in self.plan.relations for axis in moved)

    def _shapes_for(self, feed: Feed) -> Shapes:
        given = UserInputs([feed]).shapes
        return self._shapes_at(self.plan.first.sizes | {name: list(shape) for name, shape in given.items()})

    def _shapes_at(self, sizes: dict[str, list[int]]) -> Shapes:
        return next((s for s in self.plan.tried if s.sizes == sizes), None) or Shapes(self.plan.model, sizes)


def _shifted(given: np.ndarray | ImageInput) -> np.ndarray | ImageInput:
    """Makes another input from the values that the user gave. Integers and vectors may mean too much to be moved."""
    if isinstance(given, ImageInput):
        return given.mirrored()
    return np.roll(given, given.size // 3 + 1) if given.dtype.kind == "f" and given.ndim > 1 else given


def _as_declared(value: Value, given: np.ndarray | ImageInput, shapes: Shapes) -> np.ndarray | None:
    if (dtype := numpy_dtype(value.declared)) is None:
        return None
    if isinstance(given, ImageInput):
        return given.as_array(shapes.sizes[value.name], dtype)
    if (dtype.kind == "U") != (given.dtype.kind in "US"):
        raise UsageError(f"--inputs gives {value.name!r} as {given.dtype}, and the model takes {value.declared}")
    return given.astype(dtype)
