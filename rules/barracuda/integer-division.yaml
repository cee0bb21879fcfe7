id: barracuda/integer-division
title: Div of integers keeps the fraction
versions: ">=2"
ops: [Div]
when: integer(0)
effect: wrong
why: Every tensor is a float, so nothing truncates the quotient.
remedy: Follow the Div with Floor.
fix: [fold-constants, compute-in-float]
source:
  - https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
  - https://github.com/Unity-Technologies/barracuda-release/issues/245
cases:
  - title: The sizes or constants do not divide evenly
    when: all_foldable and any(value(0)[k % size(0)] % value(1)[k % size(1)] != 0 for k in range(prod(out_shape)))
    examples:
      bad: |
        (float[7] x) => (y) <int64[1] two = {2}> {
          s = Shape(x)
          y = Div(s, two)
        }
      good: |
        (float[8] x) => (y) <int64[1] two = {2}> {
          s = Shape(x)
          y = Div(s, two)
        }
  - title: An operand is only known at run time, as the indices of TopK are
    when: not all_foldable and not (known(value(1)) and all(abs(d) == 1 for d in value(1)))
    fix: compute-in-float
    examples:
      bad: |
        (int64[4,6] x) => (y) <int64 d = {3}> { y = Div(x, d) }
      good: |
        (int64[4,6] x) => (y) <int64 d = {1}> { y = Div(x, d) }
