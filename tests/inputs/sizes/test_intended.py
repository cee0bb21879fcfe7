import pytest

from compatlint.input_specs import parse_size
from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.inputs.sizes.intended import intended_sizes
from compatlint.model.io.load import load
from compatlint.options import Options
from compatlint.pipeline.examples import build_example

IMAGE = "(float[N,3,H,W] x) => (y) { y = Relu(x) }"


@pytest.mark.parametrize(
    ("graph", "metadata", "dims", "expected"),
    [
        (IMAGE, {"stride": "32", "imgsz": "[384, 640]"}, {}, [1, 3, 384, 640]),
        (IMAGE, {"imgsz": "[384, 640]"}, {"H": "320"}, [1, 3, 320, 640]),
        (IMAGE, {"image_size": "224"}, {}, [1, 3, 224, 224]),
        (IMAGE, {"InputShape": "1x3x48x320"}, {}, [1, 3, 48, 320]),
        ("(float[N,H,W,3] x) => (y) { y = Relu(x) }", {"input_shape": "(-1, 96, 128, 3)"}, {}, [1, 96, 128, 3]),
        ("(int64[N,L] x) => (y) { y = Neg(x) }", {"max_seq_length": "256"}, {}, [1, 256]),
        (IMAGE, {"imgsz": "about 640", "max_length": "77"}, {}, [1, 3, 64, 64]),
        ("(float[N,3,H,W] x) => (y) <float[96,96] m> { y = Sub(x, m) }", {"imgsz": "640"}, {}, [1, 3, 96, 96]),
    ],
)
def test_the_size_that_a_model_was_made_for_is_read_from_its_metadata(graph, metadata, dims, expected, model):
    proto = build_example(graph, 13)
    for key, value in metadata.items():
        proto.metadata_props.add(key=key, value=value)
    options = Options(dims={name: parse_size(size) for name, size in dims.items()})
    assert intended_sizes(plan_sizes(load(model(proto)), options, {})) == {"x": expected}
