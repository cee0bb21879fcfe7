id: ncnn/constant-spans-the-batch
title: A constant has several values along the batch axis
ops: [Add, Sub, Mul, Div]
effect: [wrong, run, crash]
why: A stored blob has no batch, so the layer after it reads the constant's first axis as one of its own.
remedy: Unsqueeze both operands, so that the batch is an axis of size 1 in front.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/convert_attribute.cpp (convert_attribute)
cases:
  - title: The constant adds that axis
    when: |
      any(const(k) and rank(k) == out_rank and rank(k) > rank(1 - k) and shape(k)[0] > 1 for k in [0, 1]) and any(
        reader.producer(0) == this and (reader.batch_first(0) or (
          reader == "Reshape" and reader.out_shape[0] == out_shape[0] and "BatchNormalization" in reader.consumers))
        for reader in consumers)
    message: This {op} broadcasts its input along a new first axis, which pnnx takes for the batch
    examples:
      bad: |
        (float[3,8] x) => (y) <float[5,1,1] c, float[4,3,3] w> { t = Add(x, c)  y = Conv<kernel_shape=[3]>(t, w) }
      good: |
        (float[1,3,8] x) => (y) <float[1,3,1] c, float[4,3,3] w> { t = Add(x, c)  y = Conv<kernel_shape=[3]>(t, w) }
  - title: The constant has values for each sample
    when: any(const(k) and rank(k) == rank(1 - k) and batch_first(1 - k) and shape(k)[0] > 1 for k in [0, 1])
    message: The constant of this {op} differs from sample to sample
    remedy: Store the constant for one sample, or take it as an input.
    examples:
      bad: |
        (float[3,8] x) => (y) <float[8] c, float[3,8] k> { b = BatchNormalization(x, c, c, c, c)  y = Mul(b, k) }
      good: |
        (float[3,8] x) => (y) <float[8] c, float[8] k> { b = BatchNormalization(x, c, c, c, c)  y = Mul(b, k) }
