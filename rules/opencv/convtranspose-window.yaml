id: opencv/convtranspose-window
title: ConvTranspose has dilations or uneven padding
versions: <5
ops: [ConvTranspose]
when: rank(0) == 4 and (dilated or uneven_pads)
effect: wrong
why: Dilations are left out of the output size, and unequal pads are refused.
remedy: Spread the kernel out with zeros, and crop with Slice.
fix: [dilate-kernel, separate-padding]
source: survey
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<kernel_shape=[3,3], dilations=[2,2]>(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<kernel_shape=[3,3]>(x, w) }
