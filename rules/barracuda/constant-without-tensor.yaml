id: barracuda/constant-without-tensor
title: A Constant does not use the value attribute
versions: ">=1"
ops: [Constant]
when: not has("value")
effect: load
why: Numbers, lists, strings and sparse values are not read.
remedy: Store the constant as a tensor.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[4,6] x) => (y) {
      c = Constant<value_float=1.0>()
      y = Add(x, c)
    }
  good: |
    (float[4,6] x) => (y) {
      c = Constant<value=float {1}>()
      y = Add(x, c)
    }
