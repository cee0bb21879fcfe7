id: ncnn/integer-arithmetic
title: Arithmetic reads the bits of integers as floats
ops: [Add, Sub, Mul, Div, Neg, Pow]
# Small positive integers are denormal floats, whose sums and multiples happen to come out right.
when: >-
  integer(0) and (any(foldable(k) and size(k) == 1 for k in [0, 1]) if op == "Add" else
  op != "Mul" or not (foldable(0) or foldable(1)))
effect: wrong
why: A blob has no element type, and the arithmetic layers read every one as float32.
remedy: Give the model float inputs, or do this arithmetic in host code.
source: https://github.com/Tencent/ncnn/blob/20260526/src/layer/binaryop.cpp
examples:
  bad: |
    (int64[1,8] a, int64[1,8] b) => (y) { y = Mul(a, b) }
  good: |
    (float[1,8] a, float[1,8] b) => (y) { y = Mul(a, b) }
