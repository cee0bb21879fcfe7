id: tensorrt/shape-start-end
title: Shape ignores start and end
versions: <10
ops: [Shape]
when: attr("start", 0) != 0 or has("end")
effect: wrong
why: The whole shape is returned.
remedy: Follow a plain Shape with Slice.
fix: shape-then-slice
source: https://github.com/onnx/onnx-tensorrt/blob/8.6-GA/builtin_op_importers.cpp
examples:
  opset: 15
  bad: |
    (float[2,4,6] x) => (y) { y = Shape<start=1>(x) }
  good: |
    (float[2,4,6] x) => (y) { y = Shape(x) }
