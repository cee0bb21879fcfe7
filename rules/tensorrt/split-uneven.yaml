id: tensorrt/split-uneven
title: Split rounds uneven parts down
versions: <10
ops: [Split]
when: has("num_outputs") and shape(0)[axis] % attr("num_outputs") != 0
effect: wrong
severity: warning
why: The size of a part is rounded down, where the standard rounds up. This follows from the code and was not observed.
remedy: List the sizes.
fix: split-to-slices
source: https://github.com/onnx/onnx-tensorrt/blob/8.6-GA/builtin_op_importers.cpp
examples:
  opset: 18
  bad: |
    (float[5] x) => (y, z) { y, z = Split<num_outputs=2>(x) }
  good: |
    (float[4] x) => (y, z) { y, z = Split<num_outputs=2>(x) }
