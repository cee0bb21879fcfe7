"""Image files as people really save them."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from compatlint.errors import UsageError
from compatlint.inputs.images import ImageInput
from compatlint.inputs.user_inputs import read_user_inputs
from compatlint.model.io.load import load
from compatlint.options import ImageOptions, Options

RAMP = np.linspace(0, 1, 64, dtype=np.float32).reshape(8, 8)
DEEP = (RAMP * 65535).round().astype(np.uint16)


def read(name, channels=3):
    return ImageInput.open(Path(name), 1, ImageOptions()).as_array([1, channels, 8, 8], np.dtype(np.float32))


@pytest.mark.parametrize(("name", "pixels"), [("a.png", DEEP), ("a.pgm", DEEP), ("a.tif", DEEP), ("b.tif", RAMP)])
@pytest.mark.parametrize("channels", [1, 3])
def test_deep_pixels_keep_their_range_and_their_digits(name, pixels, channels):
    Image.fromarray(pixels).save(name)
    np.testing.assert_allclose(read(name, channels)[0], [RAMP] * channels, atol=2e-5)


def test_postscript_under_an_images_name_is_not_opened():
    Image.new("RGB", (8, 8)).save("photo.png", format="EPS")
    with pytest.raises(UsageError, match=r"photo\.png: not a picture .*cannot identify"):
        read("photo.png")


def test_a_folder_gives_what_pillow_reads_and_names_the_rest(model):
    Path("photos").mkdir()
    Image.new("RGB", (8, 8)).save("photos/a.jfif")
    Path("photos/b.heic").write_bytes(b"\0\0\0\x18ftypheic")
    given = read_user_inputs(load(model("(float[1,3,8,8] x) => (y) { y = Relu(x) }")), Options(inputs=Path("photos")))
    assert (len(given.feeds), "b.heic" in given.notes[0]) == (1, True)
