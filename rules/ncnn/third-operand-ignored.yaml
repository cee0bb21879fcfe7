id: ncnn/third-operand-ignored
title: Max or Min has more than two inputs
ops: [Max, Min]
when: n_in > 2
effect: wrong
why: pnnx makes a binary operation of the first two.
remedy: Take two at a time.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level3/fuse_expression.cpp (fuse_expression)
examples:
  bad: |
    (float[1,4,6] x, float[1,4,6] a, float[1,4,6] b) => (y) { y = Max(x, a, b) }
  good: |
    (float[1,4,6] x, float[1,4,6] a) => (y) { y = Max(x, a) }
