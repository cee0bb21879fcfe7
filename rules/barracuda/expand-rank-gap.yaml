id: barracuda/expand-rank-gap
title: The input and the shape of Expand differ in rank by two or more
versions: ">=3"
ops: [Expand]
when: abs(size(1) - (1 if rank(0) == 0 else rank(0))) > 1 and settled(1) and known(taken_shape(0))
effect: load
why: >-
  Shape inference pads the shorter of the two with too few ones, and then reads past its end. The class token of a
  vision transformer has this form.
remedy: Give the input and the shape the same rank.
fix: [fold-constants, expand-by-arithmetic]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/ShapeInference/IRShapeInferenceHelper.cs (InferOutputShapeNCHW)
examples:
  bad: |
    (float[1,4,1,1] x) => (y) <int64[2] s = {7,8}> { y = Expand(x, s) }
  good: |
    (float[1,4,1,1] x) => (y) <int64[4] s = {1,4,7,8}> { y = Expand(x, s) }
