id: barracuda/rank-limit
title: An operator has more axes than it supports
versions: ">=2"
ops: [InstanceNormalization, TopK, OneHot, Transpose, Pad, Squeeze, Unsqueeze, ArgMax, ArgMin, ReduceMax, ReduceMean,
  ReduceMin, ReduceProd, ReduceSum]
when: |
  since("3") and rank(0) > 4 if op in ["InstanceNormalization", "TopK"]
  else since("3") and rank(0) > (3 if op == "OneHot" else 5) if op in ["OneHot", "Pad"]
  else rank(0) > 6 if op == "Transpose"
  else not foldable(0) and max(rank(0), out_rank) > 5 if op in ["Squeeze", "Unsqueeze"]
  else attr("keepdims") == 0 and rank(0) > 4
effect: load
message: "{op} does not take rank {rank(0)}"
why: >-
  OneHot takes rank 3; InstanceNormalization, TopK and reductions that drop an axis 4; Pad, Squeeze and Unsqueeze 5;
  Transpose 6.
remedy: Reshape around the node.
fix: [keep-dims, to-reshape]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/RewriterNCHWToNHWC.cs
examples:
  bad: |
    (float[1,2,3,4,6] x) => (y) { y = ReduceMax<axes=[1], keepdims=0>(x) }
  good: |
    (float[2,4,6] x) => (y) { y = ReduceMax<axes=[1], keepdims=0>(x) }
