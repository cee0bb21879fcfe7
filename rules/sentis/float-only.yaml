id: sentis/float-only
title: An operator gets integers, and computes on floats only
ops: [Relu, PRelu, MatMul, Gemm, Einsum, MaxPool, Resize, GridSample, Shrink, ReduceMean, ReduceL2, ReduceLogSum,
  ReduceLogSumExp]
when: integer(0)
effect: [run, load]
severity: warning
message: >-
  {op} does not take {dtype(0)}
why: >-
  The layer takes its input for a tensor of floats. If all its inputs are constant, it fails while importing. This
  follows from the code and has not been observed.
remedy: Cast to float around the node.
fix: [fold-constants, compute-in-float]
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Layers/Layer.Math.cs (MatMul.Execute)
examples:
  bad: |
    (int32[2,3] x) => (y) <int32[3,4] w> { y = MatMul(x, w) }
  good: |
    (float[2,3] x) => (y) <float[3,4] w> { y = MatMul(x, w) }
