"""Graphs on which clear-producer must apply."""

CASES = [
    ("13", '<ir_version: 8, opset_import: ["": 13], producer_name: "tf2onnx"> '
           'g (float[4] x) => (float[4] y) { y = Relu(x) }'),
]  # fmt: skip
