id: tensorrt/mean-in-half
title: Mean gives wrong values in half precision
versions: ">=10"
unverified: ">=10.16"
ops: [Mean]
when: dtype(0) in ["float16", "bfloat16"]
effect: wrong
why: The parser writes its factor as a float32 into a 16-bit constant, so the sum is multiplied by another number.
remedy: Add the inputs and divide.
fix: decompose
source:
  - https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
  - https://github.com/NVIDIA/TensorRT/issues/4509
examples:
  bad: |
    (float16[4] x, float16[4] v) => (y) { y = Mean(x, v) }
  good: |
    (float[4] x, float[4] v) => (y) { y = Mean(x, v) }
