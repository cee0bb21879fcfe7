"""Chooses the inputs that a model is run on."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from compatlint.errors import UsageError
from compatlint.model.graph import Value
from compatlint.model.shapes import Shapes
from compatlint.model.sizes import SizePlan, describe, element_count
from compatlint.probe.inputs import generate, numpy_dtype
from compatlint.probe.styles import GIVEN, GUESSES, Style
from compatlint.scratch import Scratch

Arrays = Mapping[str, np.ndarray]
_MAX_INPUT_ELEMENTS = 2**28
_SETTING = 4  # an input of so few elements, beside larger ones, is more likely a scale or a threshold than data
_NUDGE = 1e-6


@dataclass(eq=False)
class Sample:
    """One set of inputs. `files` holds their arrays and, once fetched, the reference's; None where it has none."""

    shapes: Shapes
    style: Style
    files: dict[Value, str | None] = field(default_factory=dict)

    @property
    def feeds(self) -> dict[str, str]:
        return {value.name: str(self.files[value]) for value in self.shapes.model.graph.inputs}

    def array(self, value: Value) -> np.ndarray | None:
        file = self.files.get(value)
        return np.load(file) if file else None

    def __str__(self) -> str:
        return f"{self.style.name} at {describe(self.shapes.sizes)}"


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

    def __init__(self, plan: SizePlan, given: Sequence[Arrays], scratch: Scratch) -> None:
        self.plan, self.given, self._scratch = plan, given, scratch

    def usual(self, style: Style) -> list[Sample]:
        """Two inputs at the first size, since a runtime may keep state, one at each other size, and then guesses."""
        if not self.plan.tried:
            raise NoInputsError("no input sizes that compatlint tried fit the model", is_curable=True)
        first, *others = self.given or [{}]
        samples = [self.make(self.plan.first, style, first)]
        if others:
            samples += [self.make(self._shapes_for(arrays), style, arrays, k) for k, arrays in enumerate(others, 1)]
        else:
            samples.append(self.make(self.plan.first, style, {name: _shifted(a) for name, a in first.items()}, draw=1))
        samples += [self.make(shapes, style, first) for shapes in self.plan.tried[1:]]
        return samples + self.guesses(GUESSES, style)

    def guesses(self, styles: Iterable[Style], usual: Style) -> list[Sample]:
        """None with the user's own inputs, which leave nothing to guess."""
        dtypes = (numpy_dtype(value.declared) for value in self.plan.model.graph.inputs)
        if self.given or not any(dtype is not None and dtype.kind == "f" for dtype in dtypes):
            return []
        return [
            self.make(self.plan.first, replace(style, integers=usual.integers), {}, draw, settings=usual)
            for draw, style in enumerate(styles, 2)
        ]

    def make(self, shapes: Shapes, style: Style, given: Arrays, draw: int = 0, settings: Style | None = None) -> Sample:
        if element_count(shapes) > _MAX_INPUT_ELEMENTS:
            raise NoInputsError(f"inputs of {describe(shapes.sizes)} are too large to make", is_curable=True)
        has_data = any(math.prod(sizes) > _SETTING for sizes in shapes.sizes.values())
        sample = Sample(shapes, GIVEN if given else style)
        for value in shapes.model.graph.inputs:
            if value.name in given:
                array = _as_declared(value, given[value.name])
            else:
                is_setting = has_data and math.prod(shapes.sizes.get(value.name, ())) <= _SETTING
                array = generate(value, shapes, settings if settings and is_setting else style, draw)
            if array is None:
                raise NoInputsError(f"compatlint cannot make an input of type {value.declared}", is_curable=False)
            sample.files[value] = save(array, self._scratch)
        return sample

    def carried_over(self, sample: Sample) -> Sample:
        """Another model's sample, for this one, which has the same inputs but perhaps in other types."""
        carried = Sample(self._shapes_at(sample.shapes.sizes), sample.style)
        for value in self.plan.model.graph.inputs:
            file, dtype = sample.feeds[value.name], numpy_dtype(value.declared)
            is_same = np.load(file, mmap_mode="r").dtype == dtype
            carried.files[value] = file if is_same else save(np.load(file).astype(dtype), self._scratch)
        return carried

    def nudged(self, sample: Sample) -> Sample | None:
        """The sample with its floats changed in their last digits. None if it has none."""
        twin, is_changed = Sample(sample.shapes, sample.style), False
        for value in self.plan.model.graph.inputs:
            array, twin.files[value] = sample.array(value), sample.files[value]
            if array is not None and array.dtype.kind == "f":
                factors = 1 + _NUDGE * np.random.default_rng(0).uniform(-1, 1, array.shape)
                twin.files[value], is_changed = save(np.asarray(array * factors, array.dtype), self._scratch), True
        return twin if is_changed else None

    def _shapes_for(self, arrays: Arrays) -> Shapes:
        return self._shapes_at(self.plan.first.sizes | {name: list(array.shape) for name, array in arrays.items()})

    def _shapes_at(self, sizes: dict[str, list[int]]) -> Shapes:
        return next((s for s in self.plan.tried if s.sizes == sizes), None) or Shapes(self.plan.model, sizes)


def _shifted(array: np.ndarray) -> np.ndarray:
    """Another input with the very values that the user gave. Integers and vectors may mean too much to be moved."""
    return np.roll(array, array.size // 3 + 1) if array.dtype.kind == "f" and array.ndim > 1 else array


def _as_declared(value: Value, array: np.ndarray) -> np.ndarray | None:
    dtype = numpy_dtype(value.declared)
    if dtype is not None and (dtype.kind == "U") != (array.dtype.kind in "US"):
        raise UsageError(f"--inputs gives {value.name!r} as {array.dtype}, and the model takes {value.declared}")
    return None if dtype is None else array.astype(dtype)
