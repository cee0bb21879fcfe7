id: barracuda/slice-computed-bounds
title: Slice has computed bounds
versions: ">=3"
ops: [Slice]
when: n_in > 1 and not (const(1) and const(2)) and (n_in < 5 or not all(settled(i) for i in [1, 2, 3, 4]))
effect: load
why: Computed bounds work only when all five inputs are given and every one folds.
remedy: Export the value as an initializer.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/IRShapeInferenceAndConstantFusing.cs
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}, int64[1] k = {1}> {
      c = Identity(b)
      y = Slice(x, a, c, k)
    }
  good: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}, int64[1] k = {1}> { y = Slice(x, a, b, k) }
