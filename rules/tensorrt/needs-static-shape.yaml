id: tensorrt/needs-static-shape
title: An operator needs a size that is dynamic
ops: [EyeLike, ReverseSequence, Hardmax, GatherND, GatherElements, Conv, ConvTranspose]
when: lacks_static_size
effect: load
message: "{op} needs a static size for a dimension that is dynamic"
why: >-
  EyeLike needs its whole shape, a convolution that of its weights, Hardmax the size of its axis, and GatherND the last
  size of its indices. ReverseSequence before 8.6, and GatherElements in 8.0, need their whole shape.
remedy: Fix that size with --fix and --shape.
fix: fold-constants
source:
  - https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
  - https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (EyeLike, Hardmax)
examples:
  bad: |
    (float[N,4] x) => (y) { y = EyeLike(x) }
  good: |
    (float[4,4] x) => (y) { y = EyeLike(x) }
