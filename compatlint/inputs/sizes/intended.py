"""Reads from a model's metadata the input sizes that it was made for."""

from __future__ import annotations

import re

from compatlint.model.shapes.plan import SizePlan, Tie
from compatlint.model.types import text

# Keys in lower case, without separators. Ultralytics writes `imgsz`.
_IMAGE_KEYS = ("imgsz", "imgsize", "imagesize", "imageshape", "inputsize", "inputshape", "resolution")
_LENGTH_KEYS = ("maxseqlength", "maxseqlen", "maxsequencelength", "sequencelength", "contextlength", "maxlength")
_NUMBERS = re.compile(r"[\[( ]*-?\d{1,6}([ ,x]+-?\d{1,6}){0,3}[\]), ]*")
_MAX_CHANNELS = 4


def intended_sizes(plan: SizePlan) -> dict[str, list[int]]:
    """Returns the input sizes that the metadata names, if the model takes them, and otherwise the first tried.

    Sizes that the user gave outrank the metadata. A size that the reference has refused is never returned.
    """
    stated = {
        re.sub(r"[^a-z]", "", text(entry.key).lower()): [
            int(number) for number in re.findall(r"-?\d+", text(entry.value))
        ]
        for entry in plan.model.proto.metadata_props
        if _NUMBERS.fullmatch(text(entry.value))
    }
    image = next((_height_and_width(stated[key]) for key in _IMAGE_KEYS if key in stated), [])
    length = next((stated[key] for key in _LENGTH_KEYS if key in stated), [])
    chosen: dict[Tie, int] = {}
    for name, shape in plan.first.sizes.items():
        axes = [
            axis
            for axis in plan.dynamic_input_axes
            if axis[0] == name and not plan.is_batch(axis) and not plan.is_channel(axis)
        ]
        sizes = image if len(axes) == 2 else length if len(shape) < 4 else []
        if len(axes) == len(sizes) and all(size > 0 for size in sizes):
            chosen |= {plan.tie(axis): size for axis, size in zip(axes, sizes, strict=True) if axis not in plan.given}
    if not chosen or (intended := plan.at(plan.moved(chosen))).error or plan.accepted:
        return (plan.accepted or [plan.first])[0].sizes
    return intended.sizes


def _height_and_width(numbers: list[int]) -> list[int]:
    """From one side, from both, or from a whole shape with the batch and the channels."""
    sides = [number for number in numbers if number > _MAX_CHANNELS][-2:]
    return sides * 2 if len(numbers) == 1 else sides
