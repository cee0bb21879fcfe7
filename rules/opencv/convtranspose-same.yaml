id: opencv/convtranspose-same
title: ConvTranspose has SAME padding and a stride
versions: <5.1
ops: [ConvTranspose]
when: attr("auto_pad") in ["SAME_UPPER", "SAME_LOWER"] and any(s > 1 for s in attr("strides", []))
effect: wrong
why: The output gets the wrong size.
remedy: Write the pads out.
fix: [explicit-pads, separate-padding]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/convolution_layer.cpp#L1540 (DeConvolutionLayerImpl::getMemoryShapes)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> {
      y = ConvTranspose<kernel_shape=[3,3], strides=[2,2], auto_pad="SAME_UPPER">(x, w)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<kernel_shape=[3,3]>(x, w) }
