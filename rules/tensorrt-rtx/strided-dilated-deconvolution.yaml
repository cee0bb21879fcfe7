id: tensorrt-rtx/strided-dilated-deconvolution
title: ConvTranspose has a stride and a dilation
ops: [ConvTranspose]
when: dilated and max(attr("strides", [1])) > 1
effect: run
why: The builder fails with an internal error.
remedy: Spread the kernel out with zeros.
fix: dilate-kernel
source: survey
examples:
  bad: |
    (float[1,4,8] x) => (y) <float[4,6,3] w> { y = ConvTranspose<strides=[2], dilations=[2]>(x, w) }
  good: |
    (float[1,4,8] x) => (y) <float[4,6,3] w> { y = ConvTranspose<strides=[2]>(x, w) }
