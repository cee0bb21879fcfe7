id: tensorrt/split-uneven
title: Split rounds uneven parts down
versions: <10
ops: [Split]
when: has("num_outputs") and shape(0)[axis] % attr("num_outputs") != 0
effect: wrong
why: The size of a part is rounded down, where the standard rounds up.
remedy: List the sizes.
fix: split-to-slices
source:
  - https://github.com/onnx/onnx-tensorrt/blob/8.6-GA/builtin_op_importers.cpp (Split)
  - https://github.com/NVIDIA/TensorRT/issues/3466
examples:
  opset: 18
  bad: |
    (float[5] x) => (y, z) { y, z = Split<num_outputs=2>(x) }
  good: |
    (float[4] x) => (y, z) { y, z = Split<num_outputs=2>(x) }
