id: barracuda/legacy-broadcast
title: The broadcast axis of opset 6 is ignored
versions: ">=2"
ops: [Add, Sub, Mul, Div, Pow]
when: opset < 7 and has("axis")
effect: wrong
severity: warning
why: The attribute is not read. This follows from the code and has not been observed.
remedy: Convert the model to opset 7 or later.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  opset: 6
  bad: |
    (float[2,4,6] x) => (y) <float[4] c> { y = Add<broadcast=1, axis=1>(x, c) }
  good: |
    (float[2,4,6] x) => (y) <float[6] c> { y = Add<broadcast=1>(x, c) }
