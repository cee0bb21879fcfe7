id: barracuda/shape-at-run-time
title: A Shape runs as a layer
versions: ">=3"
ops: [Shape]
when: not const(0)
effect: wrong
why: A Shape that runs as a layer gives the sizes of all eight axes of Unity's tensor, in Unity's order.
remedy: Fix the input sizes, so that the value folds. For an output, read the shape from the tensor in C#.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs (Shape)
cases:
  - title: It is an output of the model
    when: graph_output
    examples:
      bad: |
        (float[4,6] x) => (y) { y = Shape(x) }
      good: |
        (float[4,6] x) => (y) {
          s = Shape(x)
          y = Reshape(x, s)
        }
  - title: It cannot be folded, and the model computes with its numbers
    when: not known(taken_shape(0)) and shape_meets_data
    message: Shape cannot be folded, so it gives other sizes than the model computes with
    examples:
      bad: |
        (float[1,4,T] x) => (y) <int64 last = {2}> {
          s = Shape(x)
          n = Gather(s, last)
          f = Cast<to=1>(n)
          y = Div(x, f)
        }
      good: |
        (float[1,4,6] x) => (y) <int64 last = {2}> {
          s = Shape(x)
          n = Gather(s, last)
          f = Cast<to=1>(n)
          y = Div(x, f)
        }
