id: sentis/pool-dilations
title: Pooling ignores dilations
ops: [MaxPool, AveragePool]
when: dilated
effect: wrong
why: The importer warns and pools neighbouring values.
remedy: Take the maximum or the mean of shifted slices.
fix: pool-to-slices
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2]>(x) }
