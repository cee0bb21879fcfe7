"""Turns an image file into a model's input."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from compatlint.errors import UsageError
from compatlint.model.types import Type
from compatlint.options import ImageOptions

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = {".bmp", ".gif", ".jpeg", ".jpg", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp"}
_MODES = {1: "L", 3: "RGB", 4: "RGBA"}


def channel_axis(declared: Type) -> int | None:
    """Returns the channel axis of an input that can take an image. It is the first unless only the last fits."""
    shape = declared.shape or ()
    if len(shape) not in (3, 4):
        return None
    first, last = len(shape) - 3, len(shape) - 1
    by_size = [axis for axis in (first, last) if shape[axis] in _MODES]
    return next(iter(by_size), None if isinstance(shape[first], int) else first)


@dataclass(frozen=True)
class ImageInput:
    """An image that is resized to each size at which the model is checked."""

    image: Image
    channel_axis: int
    settings: ImageOptions

    @classmethod
    def open(cls, path: Path, axis: int, settings: ImageOptions) -> ImageInput:
        """Reads an image file, and turns it upright."""
        from PIL import Image, ImageOps

        try:
            with Image.open(path) as image:
                upright = ImageOps.exif_transpose(image)
                if upright.mode.startswith("I;16"):  # which a plain conversion would clip
                    upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
                return cls(upright.convert("RGBA"), axis, settings)
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
            raise UsageError(f"--inputs {path}: not a picture that can be read ({error})") from None

    def mirrored(self) -> ImageInput:
        """Returns the image flipped left to right, which serves as a second sample."""
        from PIL import ImageOps

        return ImageInput(ImageOps.mirror(self.image), self.channel_axis, self.settings)

    def spatial_axes(self, rank: int) -> list[int]:
        """Returns the positions of the height and the width."""
        return [axis for axis in range(rank - 3, rank) if axis != self.channel_axis]

    def as_array(self, shape: list[int], dtype: np.dtype) -> np.ndarray:
        """Resizes and normalises the image, and lays it out as the input."""
        channels, settings = shape[self.channel_axis], self.settings
        if channels not in _MODES or any(
            len(numbers) not in (1, channels) for numbers in (settings.mean, settings.std)
        ):
            raise UsageError(f"--image-mean and --image-std take one number, or one for each of {channels} channels")
        height, width = (shape[axis] for axis in self.spatial_axes(len(shape)))
        pixels = np.asarray(self.image.convert(_MODES[channels]).resize((width, height)), np.float32)
        pixels = pixels.reshape(height, width, channels)
        if settings.order == "bgr" and channels > 1:
            pixels = pixels[..., [2, 1, 0, 3][:channels]]
        scaled = (pixels * self._scale(dtype) - settings.mean) / settings.std
        laid_out = scaled if self.channel_axis == len(shape) - 1 else scaled.transpose(2, 0, 1)
        return np.broadcast_to(laid_out, shape).astype(dtype, order="C")

    def _scale(self, dtype: np.dtype) -> float:
        return self.settings.scale or (1 / 255 if dtype.kind == "f" else 1)

    def assumptions(self, rank: int, dtype: np.dtype) -> str:
        """Describes the preprocessing, for a note in the report."""
        settings = self.settings
        mean, std = (",".join(f"{number:g}" for number in numbers) for numbers in (settings.mean, settings.std))
        layout = "last" if self.channel_axis == rank - 1 else "first"
        return (
            f"stretched to each size that is checked, in {settings.order.upper()} with channels {layout}, as "
            f"(pixel * {self._scale(dtype):.6g} - {mean}) / {std}; --image-scale, --image-mean, --image-std and "
            f"--image-order change that"
        )
