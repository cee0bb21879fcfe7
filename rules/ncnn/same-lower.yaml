id: ncnn/same-lower
title: A convolution has auto_pad SAME_LOWER
ops: [Conv, ConvTranspose]
when: attr("auto_pad") == "SAME_LOWER"
effect: load
says: not exists or registered
why: PyTorch has no such padding.
remedy: Write the pads out.
fix: explicit-pads
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/F_conv2d.cpp
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[6,4,2,2] w> { y = Conv<kernel_shape=[2,2], auto_pad="SAME_LOWER">(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[6,4,2,2] w> { y = Conv<kernel_shape=[2,2], auto_pad="VALID">(x, w) }
