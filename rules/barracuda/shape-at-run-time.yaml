id: barracuda/shape-at-run-time
title: A Shape is an output of the model
versions: ">=3"
ops: [Shape]
when: graph_output and not const(0)
effect: wrong
why: A Shape that runs as a layer gives the sizes of all eight axes of Unity's tensor, in Unity's order.
remedy: Read the shape from the tensor in C#.
fix: fold-constants
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs (Shape)
examples:
  bad: |
    (float[4,6] x) => (y) { y = Shape(x) }
  good: |
    (float[4,6] x) => (y) {
      s = Shape(x)
      y = Reshape(x, s)
    }
