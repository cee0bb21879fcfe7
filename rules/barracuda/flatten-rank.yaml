id: barracuda/flatten-rank
title: Flatten has more than four axes
versions: ">=3"
ops: [Flatten]
when: rank(0) > 4 and prod(shape(0)[2:-2]) > 1 and not channels_last
effect: [run, load]
why: The data is put in ONNX's order by a transpose of four axes, which fails an assertion.
remedy: Use Reshape.
fix: to-reshape
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/RewriterNCHWToNHWC.cs
examples:
  bad: |
    (float[1,2,3,4,6] x) => (y) { y = Flatten(x) }
  good: |
    (float[1,2,4,6] x) => (y) { y = Flatten(x) }
