id: tensorrt-rtx/wrong-default
extends: tensorrt/wrong-default
title: Trilu without `upper` keeps the lower triangle
ops: [Trilu]
when: not has("upper")
why: The parser's default for `upper` is 0, and the standard's is 1.
cases: []
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Trilu)
examples:
  opset: 14
  bad: |
    (float[4,4] x) => (y) { y = Trilu(x) }
  good: |
    (float[4,4] x) => (y) { y = Trilu<upper=1>(x) }
