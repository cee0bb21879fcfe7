"""The distributions from which generated inputs are drawn."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

Shape = tuple[int, ...]
Fill = Callable[[np.random.Generator, Shape], np.ndarray]
_PATCHES = 6


def _noise(deviation: float) -> Fill:
    return lambda random, shape: deviation * random.standard_normal(shape, np.float32)


def _positive(random: np.random.Generator, shape: Shape) -> np.ndarray:
    return random.uniform(0.1, 1, shape)


def _scene(low: float, high: float) -> Fill:
    """Fills with shading, sharp-edged patches and grain. A network averages plain noise away, but responds to these."""

    def fill(random: np.random.Generator, shape: Shape) -> np.ndarray:
        image = random.random(shape, np.float32)
        is_channels_last = len(shape) == 4 and shape[3] <= 4 < shape[1]
        planes = np.moveaxis(image, 3, 1) if is_channels_last else image
        if planes.ndim >= 3:
            planes[...] = 0.15 * planes + 0.85 * _shapes_on_shading(random, planes.shape)
        return low + (high - low) * image

    return fill


def _shapes_on_shading(random: np.random.Generator, shape: Shape) -> np.ndarray:
    *leading, height, width = shape
    rows, columns = np.ogrid[:height, :width]
    slope = (rows / max(height, 1) + columns / max(width, 1)).astype(np.float32) / 2
    dark, light = random.random((2, *leading, 1, 1), np.float32)
    planes = dark + (light - dark) * slope
    for _ in range(_PATCHES):
        top, left = random.integers(0, (max(height, 1), max(width, 1)))
        tall, wide = 1 + random.integers(0, (height // 2 + 1, width // 2 + 1))
        planes[..., top : top + tall, left : left + wide] = random.random((*leading, 1, 1), np.float32)
    return planes


def _uniform(random: np.random.Generator, shape: Shape) -> np.ndarray:
    return random.random(shape)


def _ends(first: int) -> Fill:
    """Fills with 0 and 1 at random. The first element is given, so that two samples show a scalar both ends."""

    def fill(random: np.random.Generator, shape: Shape) -> np.ndarray:
        ends = np.asarray(random.integers(0, 2, shape))
        ends.flat[:1] = first
        return ends

    return fill


@dataclass(frozen=True)
class Distribution:
    """How to fill the float inputs, and which values to give the integer ones.

    `is_guess` is set when a model may never be given values of this range. `in_range` fills an input whose range the
    user gave, with 0 for its low end and 1 for its high end.
    """

    name: str
    fill: Fill
    is_guess: bool = False
    integers: Literal["varied", "small", "plain"] = "varied"
    in_range: Fill = _uniform


GIVEN = Distribution("the given inputs", _noise(1))
NOISE = Distribution("signed noise", _noise(1))
# Tried in this order in place of noise, while the reference fails on it, finds it invalid or gives mostly NaN.
NOISE_ALTERNATIVES = (
    Distribution("values in 0.1..1", _positive, integers="small"),
    Distribution("values in 0.1..1", _positive, integers="plain"),
    Distribution("small values in -0.03..0.03", _noise(0.01), integers="small"),
)
UNIT_IMAGE = Distribution("image-like values in 0..1", _scene(0, 1), is_guess=True)
PIXEL_IMAGE = Distribution("image-like values in 0..255", _scene(0, 255), is_guess=True)
LOGITS = Distribution("large logits in -150..150", _noise(50), is_guess=True)
GUESSES: tuple[Distribution, ...] = (UNIT_IMAGE, PIXEL_IMAGE, LOGITS)
IN_RANGE = "values in the given ranges"
ACROSS_RANGES = (
    Distribution("image-like values in the given ranges", _noise(1), in_range=_scene(0, 1)),
    *(Distribution("the ends of the given ranges", _noise(1), in_range=_ends(first)) for first in (0, 1)),
)
FIRST_STEP, LATER_STEP = "a first step", "later steps on the model's own state"
# Fallback ranges for outputs that stay constant.
FALLBACKS = (
    Distribution("small values in -0.03..0.03", _noise(0.01), is_guess=True),
    Distribution("image-like values in -255..0", _scene(-255, 0), is_guess=True),
    Distribution("image-like values in 0..65535", _scene(0, 65535), is_guess=True),
)
