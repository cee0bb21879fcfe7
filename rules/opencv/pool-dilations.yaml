id: opencv/pool-dilations
title: Pooling ignores dilations
versions: <5
ops: [MaxPool, AveragePool]
when: dilated
effect: wrong
why: Neighbouring values are pooled instead, and the output has the wrong size.
remedy: Take the maximum or the mean of shifted slices.
fix: pool-to-slices
source: https://github.com/opencv/opencv/issues/21078
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2]>(x) }
