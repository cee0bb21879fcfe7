id: opencv/depthwise-dilated
title: A dilated depthwise Conv that is padded by 1 gives wrong values
versions: ">=4.7,<5"
ops: [Conv]
when: dilated and attr("dilations")[-1] > 1 and padded and pads[len(kernel) - 1:len(kernel)] == [1] and in_fast_depthwise
effect: wrong
why: The kernel for depthwise windows of side 3 starts the first column at the edge, which is right only without dilation.
remedy: Pad in a node of its own.
fix: [separate-padding, dilate-kernel]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/cpu_kernels/conv_depthwise.cpp#L182
examples:
  bad: |
    (float[1,8,10,10] x) => (y) <float[8,1,3,3] w> {
      y = Conv<group=8, kernel_shape=[3,3], dilations=[2,2], pads=[1,1,1,1]>(x, w)
    }
  good: |
    (float[1,8,10,10] x) => (y) <float[8,1,3,3] w> {
      y = Conv<group=8, kernel_shape=[3,3], dilations=[2,2], pads=[2,2,2,2]>(x, w)
    }
