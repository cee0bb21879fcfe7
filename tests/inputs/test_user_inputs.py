"""The inputs that users bring."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from compatlint.errors import UsageError
from compatlint.options import Options, parse_image
from compatlint.pipeline.direct import opened

TWO = "(float[2,3] a, float[2,3] b) => (y) { y = Add(a, b) }"


@pytest.fixture
def samples(model, pool):
    def read(graph, **options):
        with opened(model(graph), Options(**options), pool) as reference:
            return [{name: np.load(file) for name, file in s.feeds.items()} for s in reference.samples], reference.notes

    return read


@pytest.fixture
def orange():
    Image.new("RGB", (200, 100), (255, 102, 0)).save("orange.png")
    return Path("orange.png")


@pytest.mark.parametrize(
    ("declared", "image", "pixel"),
    [
        ("float[1,3,8,6]", {}, [1, 0.4, 0]),
        ("float[1,8,6,3]", {"order": "BGR", "scale": 1}, [0, 102, 255]),
        ("float[2,3,8,6]", {"mean": "0.5", "std": "0.5,0.1,1/4"}, [1, -1, -2]),
        ("uint8[8,6,3]", {}, [255, 102, 0]),
    ],
)
def test_a_picture_is_laid_out_for_the_input(declared, image, pixel, samples, orange):
    (first, *_), notes = samples(
        f"({declared} x) => (y) {{ y = Identity(x) }}", inputs=orange, image=parse_image(**image)
    )
    channels_last = np.moveaxis(first["x"], first["x"].shape.index(3), -1)
    np.testing.assert_allclose(channels_last, np.broadcast_to(pixel, channels_last.shape), atol=1e-5)
    assert "--image-scale" in notes[0]


def test_a_picture_is_tried_at_awkward_sizes_and_near_its_own(samples, orange):
    found, _ = samples("(float[1,3,H,W] x) => (y) { y = Relu(x) }", inputs=orange)
    sizes = {sample["x"].shape[2:] for sample in found}
    assert (96, 192) in sizes
    assert any(height % 2 and height != width for height, width in sizes)


def test_a_folder_gives_a_sample_for_each_file_or_set_of_named_files(samples):
    Path("data/second").mkdir(parents=True)
    np.savez("data/first.npz", a=np.full((2, 3), 1), b=np.full((2, 3), 2))
    np.save("data/second/a.npy", np.full((2, 3), 3))
    np.save("data/second/b.npy", np.full((2, 3), 4))
    Path("data/README.txt").write_text("no sample")
    found, _ = samples(TWO, inputs=Path("data"))
    assert [(sample["a"][0, 0], sample["b"][0, 0]) for sample in found] == [(1, 2), (3, 4)]


@pytest.mark.parametrize(
    ("name", "write", "complaint"),
    [
        ("x.npy", lambda name: np.save(name, np.ones((2, 3))), "one array with no name"),
        ("a.npy", lambda name: np.save(name, np.ones(7)), "cannot take the shape 7"),
        ("x.png", lambda name: Image.new("L", (4, 4)).save(name), "no input of the model takes a picture"),
        ("x.npz", lambda name: Path(name).write_text("text"), "not a picture or plain arrays"),
        ("empty", lambda name: Path(name).mkdir(), "holds no picture"),
    ],
)
def test_inputs_that_do_not_fit_name_the_file_and_the_cause(name, write, complaint, samples):
    write(name)
    with pytest.raises(UsageError, match=f"{name}.*{complaint}"):
        samples(TWO, inputs=Path(name))


@pytest.mark.parametrize("image", [{"std": "0"}, {"scale": "1/0"}, {"mean": "nan"}, {"scale": "1,2"}, {"order": "gbr"}])
def test_image_settings_that_make_no_sense_are_refused(image):
    with pytest.raises(UsageError):
        parse_image(**image)
