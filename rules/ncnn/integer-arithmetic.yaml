id: ncnn/integer-arithmetic
title: Integers are multiplied and divided as if their bits were floats
ops: [Mul, Div]
when: integer(0) and not foldable(0) and not foldable(1)
effect: wrong
why: A blob has no element type, and the arithmetic layers read every one as float32.
remedy: Give the model float inputs, or do this arithmetic in host code.
source: https://github.com/Tencent/ncnn/blob/20260526/src/layer/binaryop.cpp
examples:
  bad: |
    (int64[1,8] a, int64[1,8] b) => (y) { y = Mul(a, b) }
  good: |
    (float[1,8] a, float[1,8] b) => (y) { y = Mul(a, b) }
