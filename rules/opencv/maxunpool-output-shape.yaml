id: opencv/maxunpool-output-shape
title: MaxUnpool is given its output shape
versions: ">=5"
ops: [MaxUnpool]
when: given(2)
effect: run
why: The layer takes its third input for a tensor of that shape, not for the shape itself.
remedy: Leave the shape out, and pad the result if it falls short.
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/layers/max_unpooling_layer.cpp#L47 (MaxUnpoolLayerImpl::getMemoryShapes)
examples:
  bad: |
    (float[1,1,4,4] x) => (float[1,1,4,4] y) <int64[4] s = {1,1,4,4}> {
      p, i = MaxPool<kernel_shape=[2,2], strides=[2,2]>(x)
      y = MaxUnpool<kernel_shape=[2,2], strides=[2,2]>(p, i, s)
    }
  good: |
    (float[1,1,4,4] x) => (float[1,1,4,4] y) <int64[4] s = {1,1,4,4}> {
      p, i = MaxPool<kernel_shape=[2,2], strides=[2,2]>(x)
      y = MaxUnpool<kernel_shape=[2,2], strides=[2,2]>(p, i)
    }
