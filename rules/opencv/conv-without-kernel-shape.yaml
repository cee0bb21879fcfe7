id: opencv/conv-without-kernel-shape
title: A convolution leaves out kernel_shape
versions: <4.13
ops: [Conv, ConvTranspose]
when: not has("kernel_shape")
effect: load
why: The attribute is optional, and the importer does not take it from the weights.
remedy: Write kernel_shape out.
fix: explicit-attributes
source: https://github.com/opencv/opencv/issues/28321
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> { y = Conv(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> { y = Conv<kernel_shape=[3,3]>(x, w) }
