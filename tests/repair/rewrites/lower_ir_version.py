"""Graphs on which lower-ir-version must apply."""

CASES = [
    ("18", '<ir_version: ${9|10|11}, opset_import: ["": 18]> g (float[4] x) => (float[4] y) { y = Relu(x) }'),
]  # fmt: skip
