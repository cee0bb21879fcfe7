id: barracuda/pool-dilations
title: Pooling ignores dilations
versions: ">=0.3"
ops: [MaxPool, AveragePool]
when: dilated
effect: wrong
why: Neighbouring values are pooled instead. Only MaxPool gets a warning.
remedy: Take the maximum or the mean of shifted slices.
fix: pool-to-slices
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2]>(x) }
