id: tensorrt/reshape-without-allowzero
title: Reshape leaves out allowzero
versions: <8.4.2
ops: [Reshape]
when: opset >= 14 and not has("allowzero")
effect: load
severity: warning
why: The importer reads the attribute with no default, until 8.4.2. This follows from its code and was not observed.
remedy: Export at opset 13.
fix: explicit-attributes
source: https://github.com/onnx/onnx-tensorrt/blob/8.2-GA/builtin_op_importers.cpp
examples:
  opset: 14
  bad: |
    (float[4,6] x) => (y) <int64[1] s = {-1}> { y = Reshape(x, s) }
  good: |
    (float[4,6] x) => (y) <int64[1] s = {-1}> { y = Reshape<allowzero=0>(x, s) }
