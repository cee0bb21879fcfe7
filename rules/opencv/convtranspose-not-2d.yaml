id: opencv/convtranspose-not-2d
title: ConvTranspose is 1-D or 3-D
versions: <5
ops: [ConvTranspose]
when: rank(0) != 4
effect: run
why: The layer is written for images only.
remedy: Add a unit axis and work in 2-D.
fix: window-in-2d
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/convolution_layer.cpp#L1563 (DeConvolutionLayerImpl::finalize)
examples:
  bad: |
    (float[1,4,8] x) => (y) <float[4,2,3] w> { y = ConvTranspose<kernel_shape=[3]>(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<kernel_shape=[3,3]>(x, w) }
