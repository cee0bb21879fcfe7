id: barracuda/flatten-axis
title: Flatten ignores its axis
versions: ">=0.3"
ops: [Flatten]
when: out_shape[0] != shape(0)[0]
effect: wrong
why: The importer warns and uses axis 1.
remedy: Use Reshape.
fix: to-reshape
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[2,4,6] x) => (y) { y = Flatten<axis=2>(x) }
  good: |
    (float[2,4,6] x) => (y) { y = Flatten<axis=1>(x) }
