"""Graphs on which inline-functions must apply."""

CASES = [
    ("13", '(float[4] x) => (float[4] y) { y = local.F(x) } <domain: "local", '
           'opset_import: ["": 13]> F (a) => (b) { b = Neg(a) }'),
]  # fmt: skip
