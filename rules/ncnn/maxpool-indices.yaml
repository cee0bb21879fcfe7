id: ncnn/maxpool-indices
title: MaxPool cannot give its indices
ops: [MaxPool]
when: used(1)
effect: load
says: not exists or registered
why: ncnn's pooling has one output, so pnnx leaves the operator as it is.
remedy: Use a model that upsamples without the indices.
source: survey
examples:
  bad: |
    (float[1,4,8,8] x) => (y, i) { y, i = MaxPool<kernel_shape=[2,2], strides=[2,2]>(x) }
  good: |
    (float[1,4,8,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], strides=[2,2]>(x) }
