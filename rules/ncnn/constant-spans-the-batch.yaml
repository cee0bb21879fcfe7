id: ncnn/constant-spans-the-batch
title: A constant has several values along the batch axis
ops: [Add, Sub, Mul, Div]
when: >-
  any(const(k) and rank(k) == out_rank and rank(k) > rank(1 - k) and shape(k)[0] > 1 for k in [0, 1])
  and any(reader.batch_first(0) and reader.producer(0) == this for reader in consumers)
effect: [wrong, run, crash]
message: This {op} broadcasts its input along a new first axis, which pnnx takes for the batch
why: A stored blob has no batch, so the layer after it reads the constant's first axis as one of its own.
remedy: Unsqueeze both operands, so that the batch is an axis of size 1 in front.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/convert_attribute.cpp (convert_attribute)
examples:
  bad: |
    (float[3,8] x) => (y) <float[5,1,1] c, float[4,3,3] w> { t = Add(x, c)  y = Conv<kernel_shape=[3]>(t, w) }
  good: |
    (float[1,3,8] x) => (y) <float[1,3,1] c, float[4,3,3] w> { t = Add(x, c)  y = Conv<kernel_shape=[3]>(t, w) }
