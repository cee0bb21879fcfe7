id: barracuda/shape-start-end
title: Shape ignores start and end
versions: ">=2"
ops: [Shape]
when: attr("start", 0) != 0 or has("end")
effect: wrong
why: The whole shape is returned.
remedy: Follow a plain Shape with Slice.
fix: [fold-constants, shape-then-slice]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  opset: 15
  bad: |
    (float[1,4,6] x) => (y) {
      s = Shape<start=1>(x)
      y = Reshape(x, s)
    }
  good: |
    (float[1,4,6] x) => (y) {
      s = Shape(x)
      y = Reshape(x, s)
    }
