id: barracuda/squeeze-axes-misread
title: Squeeze or Unsqueeze has several axes, or a negative one
versions: ">=2"
ops: [Squeeze, Unsqueeze]
when: known(axes)
even_if_folded: true
effect: wrong
severity: warning
why: >-
  2.0 applies the first axis only. 3.0 does not renumber between steps, so only trailing axes are safe. Every negative
  axis acts as the last, and throws on a constant. This follows from the code and has not been observed.
remedy: Use Reshape.
fix: [fold-constants, to-reshape]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/RewriterNCHWToNHWC.cs
cases:
  - title: A negative axis is not the last
    when: not const(0) and min(axes + [0]) < -1
    examples:
      opset: 11
      bad: |
        (float[2,1,1,6] x) => (y) { y = Squeeze<axes=[-2]>(x) }
      good: |
        (float[2,1,1,6] x) => (y) { y = Squeeze<axes=[2]>(x) }
  - title: A constant gets a negative axis
    ops: [Unsqueeze]
    when: const(0) and min(axes + [0]) < 0
    examples:
      opset: 11
      bad: |
        (float[4,6] x) => (y) <float[4] c> {
          u = Unsqueeze<axes=[-1]>(c)
          y = Add(x, u)
        }
      good: |
        (float[4,6] x) => (y) <float[4] c> {
          u = Unsqueeze<axes=[1]>(c)
          y = Add(x, u)
        }
  - title: There are several axes
    when: |
      not const(0) and len(axes) > 1
      and (before("3") or (op == "Squeeze" and sorted(positive_axes) != range(rank(0) - len(axes), rank(0))))
    examples:
      opset: 11
      bad: |
        (float[2,1,1,6] x) => (y) { y = Squeeze<axes=[1,2]>(x) }
      good: |
        (float[2,1,1,6] x) => (y) { y = Squeeze<axes=[2]>(x) }
