"""Chooses the inputs that a model is run on."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np
from onnx import TensorProto

from compatlint.errors import UsageError
from compatlint.inputs.distributions import GIVEN, GUESSES, LOGITS, PIXEL_IMAGE, UNIT_IMAGE, Distribution
from compatlint.inputs.generate import generate, numpy_dtype
from compatlint.inputs.images import ImageInput
from compatlint.inputs.sizes.intended import intended_sizes
from compatlint.inputs.user_inputs import Feed, UserInputs
from compatlint.model import operators
from compatlint.model.graph import Value
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan, describe, element_count
from compatlint.model.types import Type
from compatlint.scratch import Scratch

_MAX_INPUT_ELEMENTS = 2**28
_SETTING = 4  # an input of so few elements, beside larger ones, is more likely a scale or a threshold than data
_NUDGE = 1e-6
_SMALLEST_PHOTO = 128
_PICTURE_SIDE, _STRIDE = 640, 32


@dataclass(eq=False)
class Sample:
    """One set of inputs. `files` holds their arrays and, once fetched, the reference's; None where it has none."""

    shapes: Shapes
    distribution: Distribution
    files: dict[Value, str | None] = field(default_factory=dict)

    @property
    def feeds(self) -> dict[str, str]:
        return {value.name: str(self.files[value]) for value in self.shapes.model.graph.inputs}

    def array(self, value: Value) -> np.ndarray | None:
        file = self.files.get(value)
        return np.load(file) if file else None

    def __str__(self) -> str:
        return f"{self.distribution.name} at {describe(self.shapes.sizes)}"


class NoInputsError(Exception):
    """The model cannot be fed. `is_curable` when other sizes would do."""

    def __init__(self, reason: str, *, is_curable: bool) -> None:
        super().__init__(reason)
        self.is_curable = is_curable


def save(array: np.ndarray, scratch: Scratch) -> str:
    path = scratch.new_path(".npy")
    np.save(path, array, allow_pickle=False)
    return str(path)


class Sampler:
    """Makes samples from the user's arrays, and generates whatever those leave out."""

    def __init__(self, plan: SizePlan, given: UserInputs, scratch: Scratch) -> None:
        self.plan, self.given, self._scratch = plan, given, scratch

    def usual(self, distribution: Distribution) -> list[Sample]:
        """Two inputs at the first size, since a runtime may keep state, one at each other size, and then guesses."""
        if not self.plan.tried:
            raise NoInputsError("no input sizes that compatlint tried fit the model", is_curable=True)
        first, *others = self.given.feeds or [{}]
        samples = [self.make(self.plan.first, distribution, first)]
        guesses = GUESSES
        if others:
            samples += [
                self.make(self._shapes_for(arrays), distribution, arrays, k) for k, arrays in enumerate(others, 1)
            ]
        elif not first and self._takes_only_photos():
            # These runs are slow. An image in 0..1 lies within the noise, so it is no guess.
            second = replace(UNIT_IMAGE, is_guess=False)
            has_exponential = any(node.op in operators.EXPONENTIAL for node in self.plan.model.nodes)
            guesses = (PIXEL_IMAGE, LOGITS) if has_exponential else (PIXEL_IMAGE,)
            samples.append(self.make(self.plan.first, second, {}, draw=1))
        else:
            samples.append(
                self.make(self.plan.first, distribution, {name: _shifted(a) for name, a in first.items()}, draw=1)
            )
        samples += [self.make(shapes, distribution, first) for shapes in self.plan.tried[1:]]
        samples += [self.make(shapes, distribution, first) for shapes in self._fit_for_pictures(first)]
        return samples + self.guesses(guesses, distribution)

    def _takes_only_photos(self) -> bool:
        def is_a_photo(known: Type) -> bool:
            smallest, shorter_side, _ = sorted(known.sizes[1:]) if known.sizes and len(known.sizes) == 4 else (0, 0, 0)
            return known.dtype == TensorProto.FLOAT and smallest in (1, 3) and shorter_side >= _SMALLEST_PHOTO

        inputs = self.plan.model.graph.inputs
        return bool(inputs) and all(is_a_photo(self.plan.first.type(value)) for value in inputs)

    def guesses(self, styles: Iterable[Distribution], usual: Distribution) -> list[Sample]:
        """None with the user's own inputs, which leave nothing to guess."""
        dtypes = (numpy_dtype(value.declared) for value in self.plan.model.graph.inputs)
        if self.given.first or not any(dtype is not None and dtype.kind == "f" for dtype in dtypes):
            return []
        return [
            self.make(self.plan.first, replace(distribution, integers=usual.integers), {}, draw, settings=usual)
            for draw, distribution in enumerate(styles, 2)
        ]

    def make(
        self,
        shapes: Shapes,
        distribution: Distribution,
        given: Feed,
        draw: int = 0,
        settings: Distribution | None = None,
    ) -> Sample:
        if element_count(shapes) > _MAX_INPUT_ELEMENTS:
            raise NoInputsError(f"inputs of {describe(shapes.sizes)} are too large to make", is_curable=True)
        has_data = any(math.prod(sizes) > _SETTING for sizes in shapes.sizes.values())
        sample = Sample(shapes, GIVEN if given else distribution)
        for value in shapes.model.graph.inputs:
            if value.name in given:
                array = _as_declared(value, given[value.name], shapes)
            else:
                is_setting = has_data and math.prod(shapes.sizes.get(value.name, ())) <= _SETTING
                array = generate(value, shapes, settings if settings and is_setting else distribution, draw)
            if array is None:
                raise NoInputsError(f"compatlint cannot make an input of type {value.declared}", is_curable=False)
            sample.files[value] = save(array, self._scratch)
        return sample

    def carried_over(self, sample: Sample) -> Sample:
        """Another model's sample, for this one, which has the same inputs but perhaps in other types."""
        carried = Sample(self._shapes_at(sample.shapes.sizes), sample.distribution)
        for value in self.plan.model.graph.inputs:
            file, dtype = sample.feeds[value.name], numpy_dtype(value.declared)
            is_same = np.load(file, mmap_mode="r").dtype == dtype
            carried.files[value] = file if is_same else save(np.load(file).astype(dtype), self._scratch)
        return carried

    def nudged(self, sample: Sample) -> Sample | None:
        """The sample with its floats changed in their last digits. None if it has none."""
        twin, is_changed = Sample(sample.shapes, sample.distribution), False
        for value in self.plan.model.graph.inputs:
            array, twin.files[value] = sample.array(value), sample.files[value]
            if array is not None and array.dtype.kind == "f":
                factors = 1 + _NUDGE * np.random.default_rng(0).uniform(-1, 1, array.shape)
                twin.files[value], is_changed = save(np.asarray(array * factors, array.dtype), self._scratch), True
        return twin if is_changed else None

    def _fit_for_pictures(self, feed: Feed) -> list[Shapes]:
        """The sizes that are tried anyway are too small to recognise anything in."""
        pictures = {name: each for name, each in feed.items() if isinstance(each, ImageInput)}
        if not pictures or not self.plan.dynamic_input_axes:
            return []
        sizes = {name: list(shape) for name, shape in intended_sizes(self.plan).items()}
        for name, picture in pictures.items() if sizes == self.plan.first.sizes else ():
            shrink = min(_PICTURE_SIDE / max(picture.image.size), 1)
            for axis, side in zip(picture.spatial_axes(len(sizes[name])), picture.image.size[::-1], strict=True):
                if (name, axis) in self.plan.dynamic_input_axes and (name, axis) not in self.plan.given:
                    sizes[name][axis] = _STRIDE * max(round(side * shrink / _STRIDE), 1)
        shapes = self._shapes_at(sizes)
        return [] if shapes.error or shapes in self.plan.tried else [shapes]

    def _shapes_for(self, feed: Feed) -> Shapes:
        given = UserInputs([feed]).shapes
        return self._shapes_at(self.plan.first.sizes | {name: list(shape) for name, shape in given.items()})

    def _shapes_at(self, sizes: dict[str, list[int]]) -> Shapes:
        return next((s for s in self.plan.tried if s.sizes == sizes), None) or Shapes(self.plan.model, sizes)


def _shifted(given: np.ndarray | ImageInput) -> np.ndarray | ImageInput:
    """Another input with the very values that the user gave. Integers and vectors may mean too much to be moved."""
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
