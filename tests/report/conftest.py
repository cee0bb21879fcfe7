import pytest

from compatlint.pipeline.examples import build_example

HOSTILE_NAMES = [
    "a\n::error::b ##[error]c <script>d</script>",
    "\x1b[2J\x1b]0;title\x07\u202e",
    "`@x | [l](http://e.test) #1",
]


@pytest.fixture
def hostile(model):
    """A model whose file name, node names and recorded source all try to be more than text."""
    proto = build_example("(float[2,2,2,2] x) => (y) { a = Hardmax(x) b = Det(a) y = EyeLike(b) }")
    for node, name in zip(proto.graph.node, HOSTILE_NAMES, strict=True):
        node.name = name
        node.metadata_props.add(key="pkg.torch.onnx.stack_trace", value='File "<b>##[error]\x1b.py", line 1, in ::f')
    return model(proto, "m, 1.onnx").name
