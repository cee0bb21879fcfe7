id: barracuda/squeeze-axes-misread
title: Squeeze or Unsqueeze has several axes, or a negative one
versions: ">=2"
ops: [Squeeze, Unsqueeze, Gather]
even_if_folded: true
effect: [wrong, run]
why: >-
  2.0 applies the first axis only. 3.0 applies several axes in the wrong order and without renumbering them, and takes
  every negative axis for the last, which throws on a constant. A Gather of one scalar index includes a Squeeze.
remedy: Use Reshape.
fix: [fold-constants, to-reshape]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/RewriterNCHWToNHWC.cs
cases:
  - title: A constant gets a negative axis
    ops: [Unsqueeze]
    when: const(0) and known(axes) and min(axes + [0]) < 0
    effect: load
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
  - title: 2.0 gets several axes, or a negative one that is not the last
    versions: <3
    ops: [Squeeze, Unsqueeze]
    when: not const(0) and known(axes) and (len(axes) > 1 or min(axes + [0]) < -1)
    examples:
      opset: 11
      bad: |
        (float[2,1,1,6] x) => (y) { y = Squeeze<axes=[1,2]>(x) }
      good: |
        (float[2,1,1,6] x) => (y) { y = Squeeze<axes=[2]>(x) }
  - title: 3.0 leaves the data on other axes than a later node expects
    versions: ">=3"
    ops: [Squeeze, Unsqueeze]
    when: not channels_last and not deleted and misleads
    message: >-
      {op} with axes {axes} leaves its result on other axes than {misleads} expects
    examples:
      opset: 11
      bad: |
        (float[2,4,1,6] x) => (y) {
          s = Squeeze<axes=[-2]>(x)
          y = Softmax<axis=2>(s)
        }
      good: |
        (float[2,4,1,6] x) => (y) {
          s = Squeeze<axes=[2]>(x)
          y = Softmax<axis=2>(s)
        }
  - title: Gather takes one index from a negative axis
    versions: ">=3"
    ops: [Gather]
    when: attr("axis") < -1 and not channels_last and misleads
    message: Gather at axis {attr("axis")} leaves its result on other axes than {misleads} expects
    fix: explicit-attributes
    examples:
      bad: |
        (float[2,4,6] x) => (y) <int64 i = {1}> {
          g = Gather<axis=-2>(x, i)
          y = Softmax<axis=1>(g)
        }
      good: |
        (float[2,4,6] x) => (y) <int64 i = {1}> {
          g = Gather<axis=1>(x, i)
          y = Softmax<axis=1>(g)
        }
