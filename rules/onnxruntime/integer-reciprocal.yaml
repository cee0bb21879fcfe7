id: onnxruntime/integer-reciprocal
title: The fusion of 1 / a * b changes the result for integers
ops: [Mul]
when: dtype(0) in ["int32", "int64"] and any(producer(k).is_reciprocal for k in [0, 1])
effect: wrong
why: The optimiser turns the pair into b / a. For integers, 1 / a is 0 wherever a is not 1 or -1, and b / a is not.
remedy: Write the division that you mean, or turn off DivMulFusion.
fix: keep-operand-whole
source: https://github.com/microsoft/onnxruntime/blob/11f0a0a51179/onnxruntime/core/optimizer/div_mul_fusion.cc (DivMulFusion::SatisfyCondition)
examples:
  bad: |
    (int32[2,6] x, int32[2,6] z) => (y) <int32 one = {1}, int32 two = {2}> {
      a = Abs(x) b = Add(a, two) t = Div(one, b) y = Mul(t, z) }
  good: |
    (int32[2,6] x, int32[2,6] z) => (y) <int32 two = {2}> { a = Abs(x) b = Add(a, two) t = Div(two, b) y = Mul(t, z) }
