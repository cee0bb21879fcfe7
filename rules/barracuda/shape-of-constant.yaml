id: barracuda/shape-of-constant
title: Shape reads a constant
versions: ">=2"
ops: [Shape]
when: const(0)
effect: load
why: No output is made for the node.
remedy: Write the shape as a constant.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[4,6] x) => (y) <float[4,6] c> {
      s = Shape(c)
      y = Reshape(x, s)
    }
  good: |
    (float[4,6] x) => (y) <float[4,6] c> {
      s = Shape(x)
      y = Reshape(x, s)
    }
