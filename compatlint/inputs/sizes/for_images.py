"""Chooses a size for the user's images, since the usual test sizes are too small to recognise anything in."""

from __future__ import annotations

from compatlint.inputs.images import ImageInput
from compatlint.inputs.sizes.intended import intended_sizes
from compatlint.inputs.user_inputs import Feed
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan

_LONGER_SIDE, _STRIDE = 640, 32


def shapes_for_images(plan: SizePlan, feed: Feed) -> list[Shapes]:
    """Returns the shapes at the size that the model was made for, or else near the image's own; none if not new."""
    images = {name: each for name, each in feed.items() if isinstance(each, ImageInput)}
    if not images or not plan.dynamic_input_axes:
        return []
    sizes = {name: list(shape) for name, shape in intended_sizes(plan).items()}
    if sizes == plan.first.sizes:
        for name, given in images.items():
            shrink = min(_LONGER_SIDE / max(given.size), 1)
            for axis, side in zip(given.spatial_axes(len(sizes[name])), given.size[::-1], strict=True):
                if (name, axis) in plan.dynamic_input_axes and (name, axis) not in plan.given:
                    sizes[name][axis] = _STRIDE * max(round(side * shrink / _STRIDE), 1)
    shapes = plan.at(sizes)
    return [] if shapes.error or shapes in plan.tried else [shapes]
