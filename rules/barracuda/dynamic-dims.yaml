id: barracuda/dynamic-dims
title: An axis other than the first is dynamic
versions: ">=3"
scope: model
when: any(k > 0 for k in open_axes)
effect: usage
severity: note
why: >-
  Shape inference is turned off, so nothing that is computed from a Shape is folded. Plain convolutional graphs still
  work, and a node that needs such a value gets a finding of its own.
remedy: Fix the size with --fix and --shape.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/ValidatePasses.cs
examples:
  bad: |
    (float[1,4,H,W] x) => (y) { y = Relu(x) }
  good: |
    (float[N,4,7,8] x) => (y) { y = Relu(x) }
