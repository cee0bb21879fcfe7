id: barracuda/softmax-default-axis
title: Softmax without an axis uses axis 1
versions: ">=3"
ops: [Softmax, LogSoftmax]
when: opset >= 13 and not has("axis") and rank(0) > 2
effect: wrong
why: The opset never steers the import, so the default of opset 13, the last axis, is missed.
remedy: Write the axis out.
fix: explicit-attributes
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[2,4,6] x) => (y) { y = Softmax(x) }
  good: |
    (float[2,4,6] x) => (y) { y = Softmax<axis=2>(x) }
