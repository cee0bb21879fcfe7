id: ncnn/pool-dilations
title: Pooling is dilated
ops: [AveragePool, MaxPool]
when: dilated
effect: load
says: not exists or registered
why: ncnn's Pooling has no dilation.
remedy: Combine shifted slices.
fix: pool-to-slices
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/F_max_pool2d.cpp
examples:
  opset: 19
  bad: |
    (float[1,4,7,8] x) => (y) { y = AveragePool<kernel_shape=[3,3], dilations=[2,2]>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = AveragePool<kernel_shape=[3,3]>(x) }
