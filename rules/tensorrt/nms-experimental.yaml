id: tensorrt/nms-experimental
title: NonMaxSuppression pads its output
versions: <8.5
ops: [NonMaxSuppression]
when: "True"
effect: wrong
severity: warning
why: It is an experimental plugin there, whose output has a fixed length and whose limits must be constants.
remedy: Drop the padding rows, or use EfficientNMS_TRT.
source: https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
examples:
  bad: |
    (float[1,8,4] b, float[1,1,8] s) => (y) <int64[1] k = {4}> { y = NonMaxSuppression(b, s, k) }
  good: |
    (float[1,8,4] b, float[1,1,8] s) => (y) <int64[1] k = {4}> { y = Relu(b) }
