id: tensorrt/batchnorm-per-element
title: BatchNormalization has statistics for each element
ops: [BatchNormalization]
when: attr("spatial", 1) == 0 and rank(1) > 1
effect: load
why: The parser does not read `spatial`, and wants one value for each channel.
remedy: Normalise with Mul and Add.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (BatchNormalization)
examples:
  opset: 7
  bad: |
    (float[1,2,2] x) => (y) <float[2,2] s = {1, 2, 3, 4}> { y = BatchNormalization<spatial=0>(x, s, s, s, s) }
  good: |
    (float[1,2,2] x) => (y) <float[2] s = {1, 2}> { y = BatchNormalization(x, s, s, s, s) }
