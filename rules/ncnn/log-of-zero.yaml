id: ncnn/log-of-zero
title: Log gives NaN for zero
ops: [Log]
trigger: {values: zero}
effect: wrong
message: Log gives NaN, and not minus infinity, for an exact zero
why: The vector kernel marks every value that is not positive as invalid.
remedy: Add a small epsilon, or clip the input to a tiny positive value.
source: https://github.com/Tencent/ncnn/blob/20260526/src/layer/x86/sse_mathfun.h (log_ps)
examples:
  bad: |
    (float[1,4,8] x) => (y) { a = Abs(x) y = Log(a) }
  good: |
    (float[1,4,8] x) => (y) <float one = {1}> { a = Abs(x) b = Add(a, one) y = Log(b) }
