id: ncnn/pow-through-logarithm
title: Pow is wrong for a base that is not positive
ops: [Pow]
when: not (const(1) and value(1) == [2]) and not cubes_for_gelu
effect: wrong
why: The vector kernel computes exp(y * log(x)), and gives 2.4e38 where the logarithm is not finite.
remedy: Multiply instead, use Sqrt, or clip the base to a tiny positive value.
fix: pow-to-mul
source: https://github.com/Tencent/ncnn/blob/20260526/src/layer/x86/sse_mathfun.h (pow_ps)
cases:
  - title: A whole exponent and a negative base
    when: const(1) and all(y % 1 == 0 for y in value(1))
    trigger: {values: below}
    message: Pow gives 2.4e38 for a negative base
    examples:
      bad: |
        (float[1,4,8] x) => (y) <float p = {3}> { y = Pow(x, p) }
      good: |
        (float[1,4,8] x) => (y) <float p = {2}> { y = Pow(x, p) }
  - title: A base of zero
    trigger: {values: zero}
    message: Pow gives 2.4e38 for a base of exactly zero, such as a black pixel
    examples:
      bad: |
        (float[1,4,8] x) => (y) <float p = {0.5}> { a = Abs(x) y = Pow(a, p) }
      good: |
        (float[1,4,8] x) => (y) <float p = {0.5}, float one = {1}> { a = Abs(x) b = Add(a, one) y = Pow(b, p) }
