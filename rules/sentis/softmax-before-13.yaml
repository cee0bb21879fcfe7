id: sentis/softmax-before-13
title: Softmax before opset 13 covers one axis, not all that follow
ops: [Softmax, LogSoftmax, Hardmax]
when: opset < 13 and prod(shape(0)[axis(1):]) != shape(0)[axis(1) if has("axis") else -1]
effect: wrong
severity: warning
message: >-
  {op} is imported with the meaning that it has from opset 13
why: >-
  The older opsets flatten everything from the axis on, and default to axis 1. The importer always takes one axis, by
  default the last. This follows from the code and has not been observed.
remedy: Export at opset 13 or later.
fix: softmax-in-2d
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs (OnNode)
examples:
  opset: 11
  bad: |
    (float[1,4,7,8] x) => (y) { y = Softmax<axis=1>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = Softmax<axis=3>(x) }
