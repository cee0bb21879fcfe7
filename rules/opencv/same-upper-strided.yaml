id: opencv/same-upper-strided
title: SAME_UPPER padding ignores the stride
versions: ">=5.0,<5.1"
ops: [Conv, MaxPool, AveragePool]
when: >-
  attr("auto_pad") == "SAME_UPPER" and any(same_padding(k) // 2 != (kernel[k] - 1) // 2 for k in range(len(kernel)))
effect: wrong
why: The padding is worked out from the kernel alone. Models from TensorFlow are full of such layers.
remedy: Write the pads out.
fix: explicit-pads
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/conv2_common.cpp#L117 (getPadding)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[3,3], strides=[2,2], auto_pad="SAME_UPPER">(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[3,3], strides=[1,1], auto_pad="SAME_UPPER">(x) }
