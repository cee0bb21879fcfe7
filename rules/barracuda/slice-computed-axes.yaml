id: barracuda/slice-computed-axes
title: Slice ignores computed axes or steps
versions: ">=1"
ops: [Slice]
when: >-
  const(1) and const(2) and ((computed(3) and value(3) != range(size(3))) or (computed(4) and any(s != 1 for s in
  value(4))))
effect: wrong
why: The defaults are used instead.
remedy: Export the value as an initializer.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}> {
      k = Identity(a)
      y = Slice(x, a, b, k)
    }
  good: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[1] b = {3}> { y = Slice(x, a, b, a) }
