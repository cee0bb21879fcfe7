id: sentis/second-output
title: A further output is never produced
ops: [MaxPool, Dropout, LayerNormalization, BatchNormalization]
when: any(used(k) for k in range(1, n_out))
effect: [load, wrong]
severity: warning
message: >-
  {op} has only its first output
why: >-
  A node that reads another stops the import. An output of the model is dropped with a warning. This follows from the
  code and has not been observed.
remedy: Do without the indices, the mask or the statistics.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs (OnNode)
examples:
  bad: |
    (float[1,2,4,4] x) => (y, z) { y, z = MaxPool<kernel_shape=[2,2]>(x) }
  good: |
    (float[1,2,4,4] x) => (y) { y = MaxPool<kernel_shape=[2,2]>(x) }
