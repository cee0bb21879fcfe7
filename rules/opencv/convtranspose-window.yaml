id: opencv/convtranspose-window
title: ConvTranspose has dilations or uneven padding
versions: <5
ops: [ConvTranspose]
when: rank(0) == 4
effect: wrong
why: Dilations are left out of the output size, and unequal pads are refused.
remedy: Spread the kernel out with zeros, and crop with Slice.
fix: [dilate-kernel, separate-padding]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/convolution_layer.cpp#L1530 (DeConvolutionLayerImpl::getMemoryShapes)
cases:
  - title: Uneven padding
    when: uneven_pads
    effect: {"<4.7": load, ">=4.7": run}
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<kernel_shape=[3,3], pads=[0,0,1,1]>(x, w) }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<kernel_shape=[3,3], pads=[1,1,1,1]>(x, w) }
  - title: Dilations
    when: dilated
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<kernel_shape=[3,3], dilations=[2,2]>(x, w) }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<kernel_shape=[3,3]>(x, w) }
