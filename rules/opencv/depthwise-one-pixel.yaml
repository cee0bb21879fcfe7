id: opencv/depthwise-one-pixel
title: A padded depthwise Conv is wrong on a map that is one pixel wide or high
versions: ">=4.7,<5"
ops: [Conv]
when: in_fast_depthwise and padded and len(kernel) == 2 and 1 in shape(0)[2:]
effect: wrong
why: The kernel for depthwise windows of side 3 treats the first row and column as having a neighbour after them.
remedy: Pad in a node of its own, or use a larger input.
fix: separate-padding
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/cpu_kernels/conv_depthwise.cpp (depthWiseBlockConv2D)
examples:
  bad: |
    (float[1,4,8,1] x) => (y) <float[4,1,3,3] w> { y = Conv<group=4, kernel_shape=[3,3], pads=[1,1,1,1]>(x, w) }
  good: |
    (float[1,4,8,2] x) => (y) <float[4,1,3,3] w> { y = Conv<group=4, kernel_shape=[3,3], pads=[1,1,1,1]>(x, w) }
