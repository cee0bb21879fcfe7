id: opencv/same-lower
title: SAME_LOWER padding is applied as SAME_UPPER
versions: <5.1
ops: [Conv, MaxPool, AveragePool, ConvTranspose]
when: >-
  attr("auto_pad") == "SAME_LOWER" and any(same_padding(k) % 2 == 1 and (before("5") or kernel[k] % 2 == 0) for k in
  range(len(kernel)))
effect: wrong
why: >-
  The odd pixel of padding goes to the wrong end, which shifts every window. NOTSET, and SAME_LOWER with even padding,
  are fine.
remedy: Write the pads out.
fix: explicit-pads
source: https://github.com/opencv/opencv/issues/21078
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], auto_pad="SAME_LOWER">(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], auto_pad="SAME_UPPER">(x) }
