id: barracuda/softmax-flattens
title: Softmax before opset 13 covers one axis, not all that follow
versions: ">=3"
ops: [Softmax, LogSoftmax]
when: opset < 13 and any(d != 1 for d in shape(0)[axis(1) + 1:])
effect: wrong
why: >-
  The standard flattens everything from the axis on. One axis is often what the author meant, but not what other
  runtimes compute.
remedy: Move the axis to the end, or flatten first.
fix: softmax-in-2d
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs
examples:
  opset: 11
  bad: |
    (float[2,4,6] x) => (y) { y = Softmax<axis=1>(x) }
  good: |
    (float[2,4,6] x) => (y) { y = Softmax<axis=2>(x) }
