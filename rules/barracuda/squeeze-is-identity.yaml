id: barracuda/squeeze-is-identity
title: Squeeze and Unsqueeze do nothing
versions: ">=0.3,<2"
ops: [Squeeze, Unsqueeze]
when: not const(0) and (before("1") or any(a <= 1 for a in axes))
effect: wrong
severity: warning
why: >-
  On anything but a constant both are imported as Identity, with a warning. That matters when it moves the channel
  axis.
remedy: Use Reshape.
fix: to-reshape
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/1.0.4/Barracuda/Editor/ONNXModelImporter.cs
examples:
  opset: 11
  bad: |
    (float[1,6] x) => (y) { y = Squeeze<axes=[0]>(x) }
  good: |
    (float[1,6] x) => (y) { y = Relu(x) }
