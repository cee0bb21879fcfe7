id: opencv/prelu-slope
title: PRelu has slopes that are not one for each channel
versions: <5.1
ops: [PRelu]
when: const(1) and size(1) > 1 and opset > 6 and long_axes(1) != [1] and (before("4.9") or spread(1) == 1)
effect: wrong
why: A vector of slopes is applied along the channels, wherever the standard would broadcast it.
remedy: Build it from Relu and Mul.
fix: decompose
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/elementwise_layers.cpp#L3131 (ChannelsPReLULayer::create)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[8] s> { y = PRelu(x, s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,1,1] s> { y = PRelu(x, s) }
