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
