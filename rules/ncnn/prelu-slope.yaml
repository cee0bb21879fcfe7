id: ncnn/prelu-slope
title: PRelu has a slope that is not one for each channel
ops: [PRelu]
when: size(1) > 1 and (size(1) != shape(0)[1] or shape(1)[1 - rank(0):][0] != size(1) or rank(1) < rank(0) - 1)
effect: wrong
why: ncnn applies the values to the channels, whatever their shape.
remedy: Use Relu, Min and Mul.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/F_prelu.cpp (F_prelu_onnx_1)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[8] s> { y = PRelu(x, s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,1,1] s> { y = PRelu(x, s) }
