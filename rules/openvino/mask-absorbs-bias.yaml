id: openvino/mask-absorbs-bias
title: A constant is lost beside a huge mask
ops: [Mul]
when: any(huge(i) and shifted(1 - i) for i in [0, 1]) and len(consumers) == 1 and consumers[0].adds_a_constant
effect: wrong
message: The constant that is added after this Mul is lost in rounding
why: >-
  OpenVINO multiplies out (1 - mask) * c + bias, to mask * -c + (c + bias), and folds the constants. With c near the
  lowest float, c + bias is c, so the bias is gone where the mask is 1. T5's relative position bias is added in this
  way.
remedy: Add the mask to the scores and not to the bias, or mask with -100.
fix: keep-operand-whole
source: https://github.com/openvinotoolkit/openvino/blob/2025.4.0/src/common/transformations/src/transformations/common_optimizations/lin_op_sequence_fusion.cpp
examples:
  bad: |
    (int64[1,4] attention_mask) => (y) <float one = {1}, float big = {-3.4028235e38}, float[2,4] bias> { m =
      Cast<to=1>(attention_mask)  s = Sub(one, m)  p = Mul(s, big)  y = Add(bias, p) }
  good: |
    (int64[1,4] attention_mask) => (y) <float one = {1}, float big = {-100}, float[2,4] bias> { m =
      Cast<to=1>(attention_mask)  s = Sub(one, m)  p = Mul(s, big)  y = Add(bias, p) }
