id: ncnn/maxpool-indices
title: MaxPool cannot give its indices
ops: [MaxPool]
when: used(1)
effect: load
says: not exists or registered
why: ncnn's pooling has one output, so pnnx leaves the operator as it is.
remedy: Use a model that upsamples without the indices.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/F_max_pool2d.cpp
examples:
  bad: |
    (float[1,4,8,8] x) => (y, i) { y, i = MaxPool<kernel_shape=[2,2], strides=[2,2]>(x) }
  good: |
    (float[1,4,8,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2]>(x) }
