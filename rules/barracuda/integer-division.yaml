id: barracuda/integer-division
title: Div of integers keeps the fraction
versions: ">=2"
ops: [Div]
when: integer(0) and any(v % value(1)[0] != 0 for v in value(0))
effect: wrong
why: Every tensor is a float, so nothing truncates the quotient.
remedy: Follow the Div with Floor.
fix: [fold-constants, compute-in-float]
source:
  - https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
  - https://github.com/Unity-Technologies/barracuda-release/issues/245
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
