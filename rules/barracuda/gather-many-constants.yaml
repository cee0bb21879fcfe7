id: barracuda/gather-many-constants
title: Gather takes more than four entries from a constant
versions: ">=2"
ops: [Gather]
when: const(0) and const(1) and size(1) > 4
even_if_folded: true
effect: load
why: The importer folds it with a routine that asserts at most four indices.
remedy: Store the result as a constant.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXTensor.cs
examples:
  bad: |
    (float[5] x) => (y) <float[8] c, int64[5] i> {
      g = Gather(c, i)
      y = Add(x, g)
    }
  good: |
    (float[2] x) => (y) <float[8] c, int64[2] i> {
      g = Gather(c, i)
      y = Add(x, g)
    }
