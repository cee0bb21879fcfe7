id: tensorrt-rtx/pool-dilations
title: Pooling has dilations
ops: [MaxPool, AveragePool, LpPool]
when: dilated
effect: load
why: The pooling layer has no dilation.
remedy: Take the maximum or the mean of shifted slices.
fix: pool-to-slices
source: survey
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2]>(x) }
