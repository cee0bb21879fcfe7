id: tensorrt/pool-dilations
title: Pooling has dilations
ops: [MaxPool, AveragePool, LpPool]
when: dilated
effect: [load, wrong]
why: The pooling layer has no dilation. The parser refuses it, except that for LpPool before 10.0 it ignores it.
remedy: Take the maximum or the mean of shifted slices.
fix: pool-to-slices
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/importerUtils.cpp
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2]>(x) }
