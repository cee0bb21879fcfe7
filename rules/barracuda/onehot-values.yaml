id: barracuda/onehot-values
title: The values of OneHot are computed or fractional
versions: ">=1"
ops: [OneHot]
when: not const(2) and value(2) != [0, 1] or const(2) and any(v != int(v) for v in value(2))
effect: wrong
why: Computed values become 0 and 1, and fractions are cut off.
remedy: Use 0 and 1, and scale afterwards.
fix: [fold-constants, decompose]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (int64[4] x) => (y) <int64 d = {3}, float[2] v = {0,0.5}> { y = OneHot(x, d, v) }
  good: |
    (int64[4] x) => (y) <int64 d = {3}, float[2] v = {0,1}> { y = OneHot(x, d, v) }
