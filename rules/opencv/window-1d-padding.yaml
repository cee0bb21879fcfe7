id: opencv/window-1d-padding
title: A 1-D window has SAME or uneven padding
versions: <5
ops: [Conv, MaxPool, AveragePool]
effect: wrong
why: In 1-D the padding at the start is used for both ends, and pooling refuses SAME.
remedy: Pad in a node of its own, or work in 2-D.
fix: [window-in-2d, separate-padding]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/layers_common.cpp#L244 (getConvPoolPaddings)
cases:
  - title: Pooling has SAME padding
    ops: [MaxPool, AveragePool]
    when: len(kernel) == 1 and attr("auto_pad") in ["SAME_UPPER", "SAME_LOWER"]
    effect: run
    examples:
      bad: |
        (float[1,4,7] x) => (y) { y = MaxPool<kernel_shape=[3], auto_pad="SAME_UPPER">(x) }
      good: |
        (float[1,4,7] x) => (y) { y = MaxPool<kernel_shape=[3], pads=[1,1]>(x) }
  - title: The end is padded more than the start
    when: one_d_pads_differ
    examples:
      bad: |
        (float[1,4,8] x) => (y) <float[4,4,3] w> { y = Conv<kernel_shape=[3], pads=[0,1]>(x, w) }
      good: |
        (float[1,4,8] x) => (y) <float[4,4,3] w> { y = Conv<kernel_shape=[3], pads=[1,1]>(x, w) }
