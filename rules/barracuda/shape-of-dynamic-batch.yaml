id: barracuda/shape-of-dynamic-batch
title: Shape is folded with a batch of 1
versions: ">=3"
ops: [Shape]
when: 0 in dynamic(0) and open_axes == [0] and shape(0) != first_shape(0)
effect: wrong
severity: warning
why: >-
  A dynamic first axis counts as 1 while importing, which is wrong once a larger batch is fed. This follows from the
  code and has not been observed.
remedy: Feed one sample at a time, or write Reshape targets with 0 and -1.
fix: constant-reshape
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/IRShapeInferenceAndConstantFusing.cs
examples:
  bad: |
    (float[N,6] x) => (y) { y = Shape(x) }
  good: |
    (float[1,6] x) => (y) { y = Shape(x) }
