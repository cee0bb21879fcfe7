id: barracuda/reshape-allowzero
title: Reshape ignores allowzero
versions: ">=2"
ops: [Reshape]
when: attr("allowzero", 0) == 1 and known(value(1)) and 0 in value(1)
effect: [run, wrong]
why: A 0 always copies the size of the input.
remedy: Avoid empty tensors.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  opset: 14
  bad: |
    (float[4,6] x) => (y) <int64[1] a = {1}, int64[2] t = {6,0}> {
      e = Slice(x, a, a)
      y = Reshape<allowzero=1>(e, t)
    }
  good: |
    (float[4,6] x) => (y) <int64[2] t = {6,4}> { y = Reshape<allowzero=1>(x, t) }
