"""Turns an image file into a model's input."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from compatlint.errors import UsageError
from compatlint.model.types import Type
from compatlint.options import ImageOptions

if TYPE_CHECKING:
    from PIL.Image import Image

# Pillow chooses a reader by a file's contents, and for PostScript that means starting Ghostscript.
_FORMATS = ("AVIF", "BMP", "GIF", "HEIF", "JPEG", "JPEG2000", "PNG", "PPM", "TIFF", "WEBP")
SUFFIXES = {
    ".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jp2", ".jpe", ".jpeg", ".jpg", ".pbm", ".pfm", ".pgm", ".png",
    ".pnm", ".ppm", ".tif", ".tiff", ".webp",
}  # fmt: skip
_NEEDS_A_PLUGIN = {".avif": "AVIF", ".heic": "HEIF", ".heif": "HEIF"}
_MODES = {1: "L", 3: "RGB", 4: "RGBA"}


def channel_axis(declared: Type) -> int | None:
    """Returns the channel axis of an input that can take an image. It is the first unless only the last fits."""
    shape = declared.shape or ()
    if len(shape) not in (3, 4):
        return None
    first, last = len(shape) - 3, len(shape) - 1
    by_size = [axis for axis in (first, last) if shape[axis] in _MODES]
    return next(iter(by_size), None if isinstance(shape[first], int) else first)


def lacks_a_reader(path: Path) -> bool:
    """Returns whether the file is named as a kind of image that the installed Pillow cannot read."""
    needed = _NEEDS_A_PLUGIN.get(path.suffix.lower())
    return needed is not None and needed not in _readable_formats()


def _readable_formats() -> list[str]:
    from PIL import Image

    known = set(Image.registered_extensions().values())
    return [name for name in _FORMATS if name in known]


def _decoded(path: Path) -> Image:
    """Reads an image upright: as RGBA, or if it has more than 8 bits as grey floats on the scale of 0..255."""
    from PIL import Image, ImageOps

    try:
        with Image.open(path, formats=_readable_formats()) as image:
            upright = ImageOps.exif_transpose(image)
            if upright.mode == "F":
                return Image.fromarray(np.asarray(upright) * np.float32(255))
            if upright.mode.startswith("I"):
                return Image.fromarray(np.asarray(upright, np.float32) / np.float32(257))
            return upright.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise UsageError(f"--inputs {path}: not a picture that can be read ({error})") from None


@dataclass(frozen=True)
class ImageInput:
    """An image that is resized to each size at which the model is checked. It is decoded for each, to save memory."""

    path: Path
    size: tuple[int, int]
    has_deep_pixels: bool
    channel_axis: int
    settings: ImageOptions
    is_mirrored: bool = False

    @classmethod
    def open(cls, path: Path, axis: int, settings: ImageOptions) -> ImageInput:
        """Checks that a file is an image that can be read. Raises UsageError if not."""
        image = _decoded(path)
        return cls(path, image.size, image.mode == "F", axis, settings)

    def mirrored(self) -> ImageInput:
        """Returns the image flipped left to right, which serves as a second sample."""
        return replace(self, is_mirrored=True)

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
        pixels = self._pixels(height, width, channels)
        if settings.order == "bgr" and channels > 1:
            pixels = pixels[..., [2, 1, 0, 3][:channels]]
        scaled = (pixels * self._scale(dtype) - settings.mean) / settings.std
        laid_out = scaled if self.channel_axis == len(shape) - 1 else scaled.transpose(2, 0, 1)
        if dtype == np.uint8:
            laid_out = np.clip(np.round(laid_out), 0, 255)
        return np.broadcast_to(laid_out, shape).astype(dtype, order="C")

    def _pixels(self, height: int, width: int, channels: int) -> np.ndarray:
        image = _decoded(self.path)
        resized = (image if self.has_deep_pixels else image.convert(_MODES[channels])).resize((width, height))
        pixels = np.asarray(resized, np.float32).reshape(height, width, -1)
        if self.has_deep_pixels:
            pixels = np.concatenate([pixels] * 3 + [np.full_like(pixels, 255)], -1)[..., :channels]
        return pixels[:, ::-1] if self.is_mirrored else pixels

    def _scale(self, dtype: np.dtype) -> float:
        return self.settings.scale or (1 / 255 if dtype.kind == "f" else 1)

    def assumptions(self, rank: int, dtype: np.dtype) -> str:
        """Describes the preprocessing, for a note in the report."""
        settings = self.settings
        mean, std = (",".join(f"{number:g}" for number in numbers) for numbers in (settings.mean, settings.std))
        layout = "last" if self.channel_axis == rank - 1 else "first"
        depth = "with 65535, or 1.0 in a float image, read as 255, " if self.has_deep_pixels else ""
        return (
            f"{depth}stretched to each size that is checked, in {settings.order.upper()} with channels {layout}, as "
            f"(pixel * {self._scale(dtype):.6g} - {mean}) / {std}; --image-scale, --image-mean, --image-std and "
            f"--image-order change that"
        )
