id: barracuda/reduce-axes-computed
title: The axes of a reduction are computed
versions: ">=3"
ops: [ReduceMax, ReduceMean, ReduceMin, ReduceProd, ReduceSum]
when: n_in > 1 and not const(1)
effect: load
why: The importer needs them as it reads the node.
remedy: Export the value as an initializer.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[2,4,6] x) => (y) <int64[1] a = {1}> {
      b = Identity(a)
      y = ReduceSum(x, b)
    }
  good: |
    (float[2,4,6] x) => (y) <int64[1] a = {1}> { y = ReduceSum(x, a) }
