id: barracuda/shape-miscounted
title: Shape is folded to the wrong sizes
versions: ">=3"
ops: [Shape]
when: known(taken_shape(0)) and any(any(k in n.picks(rank(0)) for n in consumers) for k in wrong_axes)
effect: [run, wrong, load]
message: Shape is folded to {taken_shape(0)}, where it should be {first_shape(0)}
why: >-
  The importer's own shape inference is wrong after Flatten, a 1-D Conv or MaxPool, a Slice with a step, and Squeeze
  or Unsqueeze at a negative axis. The layers themselves compute the right sizes.
remedy: Write the sizes as constants.
fix: [fold-constants, constant-reshape]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/ShapeInference/IRShapeInferenceHelper.cs (InferOutputShapeNCHW)
cases:
  - title: A Reshape only gets its axes of size 1 in other places, which many readers do not notice
    when: |
      all(n == "Reshape" for n in consumers)
      and [d for d in taken_shape(0) if d != 1] == [d for d in first_shape(0) if d != 1]
    severity: warning
    examples:
      bad: |
        (float[1,4,6] x) => (y) <int64[1] a = {-1}> {
          u = Unsqueeze(x, a)
          s = Shape(u)
          r = Reshape(x, s)
          y = Add(r, u)
        }
      good: |
        (float[1,4,6] x) => (y) <int64[1] a = {3}> {
          u = Unsqueeze(x, a)
          s = Shape(u)
          r = Reshape(x, s)
          y = Add(r, u)
        }
  - title: Any other use
    examples:
      bad: |
        (float[1,4,6] x) => (y) {
          f = Flatten(x)
          s = Shape(f)
          y = Reshape(x, s)
        }
      good: |
        (float[1,4,6] x) => (y) {
          f = Relu(x)
          s = Shape(f)
          y = Reshape(x, s)
        }
