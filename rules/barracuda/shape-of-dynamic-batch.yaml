id: barracuda/shape-of-dynamic-batch
title: Shape is folded with a batch of 1
versions: ">=3"
ops: [Shape]
when: 0 in dynamic(0) and known(taken_shape(0)) and shape(0) != first_shape(0)
effect: wrong
why: >-
  A dynamic first axis counts as 1 while importing, which is wrong once a larger batch is fed. Resize ignores that
  size, and a constant of one sample is repeated when it meets the batch.
remedy: Feed one sample at a time, or write Reshape targets with 0 and -1.
fix: constant-reshape
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/IRShapeInferenceAndConstantFusing.cs
cases:
  - title: The size goes into a Reshape, a Slice, a Concat or arithmetic
    when: any(o in ["Reshape", "Slice", "Concat", "Tile", "arithmetic", "output"] for o in batch_readers)
    examples:
      bad: |
        (float[N,6] x) => (y) {
          s = Shape(x)
          r = Relu(x)
          y = Reshape(r, s)
        }
      good: |
        (float[1,6] x) => (y) {
          s = Shape(x)
          r = Relu(x)
          y = Reshape(r, s)
        }
  - title: The size goes elsewhere, where broadcasting may hide it
    when: any(o not in ["Resize", "Add", "Sub", "Mul", "Div"] for o in batch_readers)
    severity: warning
    fix: []
    examples:
      bad: |
        (float[N,2] x) => (y) {
          s = Shape(x)
          f = ConstantOfShape(s)
          y = Max(x, f)
        }
      good: |
        (float[1,2] x) => (y) {
          s = Shape(x)
          f = ConstantOfShape(s)
          y = Max(x, f)
        }
