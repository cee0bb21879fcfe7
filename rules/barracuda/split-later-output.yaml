id: barracuda/split-later-output
title: A later output of Split goes into an operator that looks it up
versions: ">=3"
ops: [ReduceMax, ReduceMean, ReduceMin, ReduceProd, ReduceSum, ArgMax, ArgMin, MatMul, Gather, TopK, OneHot,
  InstanceNormalization]
when: any(producer(i) == "Split" and slot(i) > 0 for i in ([0, 1] if op in ["MatMul", "Gather"] else [0]))
effect: load
why: Only the first output of Split is recorded.
remedy: Use one Slice for each part.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  opset: 11
  bad: |
    (float[4,6] x) => (y) {
      a, b = Split<split=[2,2]>(x)
      y = ReduceMax<axes=[1]>(b)
    }
  good: |
    (float[4,6] x) => (y) {
      a, b = Split<split=[2,2]>(x)
      y = ReduceMax<axes=[1]>(a)
    }
