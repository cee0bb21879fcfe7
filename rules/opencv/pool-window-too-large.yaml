id: opencv/pool-window-too-large
title: A pooling window is larger than its padded input
versions: <5
ops: [MaxPool, AveragePool]
when: |
  attr("auto_pad") == "NOTSET" and any(
    kernel[k] > shape(0)[k + 2] + (pads[k] + pads[k + len(kernel)] if pads else 0) for k in range(len(kernel)))
effect: [run, load]
message: "A window of {kernel} is larger than the input of {shape(0)[2:]}"
why: >-
  Other runtimes pool what there is, and the layer refuses. It happens late in a network that is run on a small image.
remedy: Use a larger image, or a window of the input's size.
fix: shrink-window
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/pooling_layer.cpp#L1369
examples:
  bad: |
    (float[1,4,2,2] x) => (y) { y = MaxPool<kernel_shape=[3,3], strides=[2,2], ceil_mode=1>(x) }
  good: |
    (float[1,4,2,2] x) => (y) { y = MaxPool<kernel_shape=[3,3], strides=[2,2], pads=[0,0,1,1]>(x) }
