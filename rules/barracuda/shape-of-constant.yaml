id: barracuda/shape-of-constant
title: Shape reads a constant
versions: ">=2"
ops: [Shape]
when: const(0)
effect: load
severity: warning
why: No output is made for the node. This follows from the code and has not been observed.
remedy: Write the shape as a constant.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[2,4,6] x) => (y) <float[4] c> { y = Shape(c) }
  good: |
    (float[2,4,6] x) => (y) <float[4] c> { y = Shape(x) }
