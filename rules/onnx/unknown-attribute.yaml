id: onnx/unknown-attribute
title: A node has an attribute that its operator does not define
when: unknown_attrs
effect: load
severity: warning
even_if_folded: true
message: "{op} has no attribute {unknown_attrs[0]} at opset {opset}"
why: >
  Strict runtimes refuse the node and lenient ones ignore the attribute. It usually means that the opset number was
  changed without converting the nodes.
remedy: Export at the opset that you need, or convert the model with onnx.version_converter.
examples:
  bad: |
    (float[4,6] x) => (float[6,4] y) <int64[2] t = {6,4}> { y = Reshape<allowzero=0>(x, t) }
  good: |
    (float[4,6] x) => (float[6,4] y) <int64[2] t = {6,4}> { y = Reshape(x, t) }
