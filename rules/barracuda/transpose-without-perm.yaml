id: barracuda/transpose-without-perm
title: Transpose without perm does nothing
versions: ">=2"
ops: [Transpose]
when: not has("perm") and rank(0) > 1
effect: wrong
why: The default is taken to be the identity, where the standard reverses the axes.
remedy: Write perm out.
fix: explicit-attributes
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[4,6] x) => (y) { y = Transpose(x) }
  good: |
    (float[4,6] x) => (y) { y = Transpose<perm=[1,0]>(x) }
