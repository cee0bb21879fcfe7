id: barracuda/rank-limit
title: An operator has more axes than it supports
versions: ">=2"
ops: [InstanceNormalization, TopK, OneHot, Transpose, Pad, Squeeze, Unsqueeze, ArgMax, ArgMin, ReduceMax, ReduceMean,
  ReduceMin, ReduceProd, ReduceSum]
effect: load
message: "{op} does not take rank {rank(0)}"
why: >-
  OneHot takes rank 3; InstanceNormalization, TopK and reductions that drop an axis 4; Pad, Squeeze and Unsqueeze 5;
  Transpose 6.
remedy: Reshape around the node.
fix: [keep-dims, to-reshape]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/RewriterNCHWToNHWC.cs
cases:
  - title: A reduction drops an axis of more than 4
    ops: [ArgMax, ArgMin, ReduceMax, ReduceMean, ReduceMin, ReduceProd, ReduceSum]
    when: attr("keepdims") == 0 and rank(0) > 4
    examples:
      bad: |
        (float[1,2,3,4,6] x) => (y) { y = ReduceMax<axes=[1], keepdims=0>(x) }
      good: |
        (float[2,4,6] x) => (y) { y = ReduceMax<axes=[1], keepdims=0>(x) }
  - title: InstanceNormalization or TopK has more than 4
    versions: ">=3"
    ops: [InstanceNormalization, TopK]
    when: rank(0) > 4
    effect: run
    fix: decompose
    examples:
      bad: |
        (float[1,2,3,4,6] x) => (y) <float[2] c> { y = InstanceNormalization(x, c, c) }
      good: |
        (float[1,2,4,6] x) => (y) <float[2] c> { y = InstanceNormalization(x, c, c) }
  - title: OneHot has more than 3
    versions: ">=3"
    ops: [OneHot]
    when: rank(0) > 3
    effect: run
    fix: []
    examples:
      bad: |
        (int64[1,2,3,4] x) => (y) <int64 d = {3}, float[2] v = {0,1}> { y = OneHot(x, d, v) }
      good: |
        (int64[2,3,4] x) => (y) <int64 d = {3}, float[2] v = {0,1}> { y = OneHot(x, d, v) }
  - title: Pad has more than 5
    versions: ">=3"
    ops: [Pad]
    when: rank(0) > 5
    fix: []
    examples:
      bad: |
        (float[1,1,2,3,4,6] x) => (y) <int64[12] p = {0,0,0,0,0,1,0,0,0,0,0,1}> { y = Pad(x, p) }
      good: |
        (float[1,2,4,6] x) => (y) <int64[8] p = {0,0,0,1,0,0,0,1}> { y = Pad(x, p) }
  - title: Squeeze or Unsqueeze has more than 5
    ops: [Squeeze, Unsqueeze]
    when: not foldable(0) and max(rank(0), out_rank) > 5
    examples:
      bad: |
        (float[1,2,3,4,6] x) => (y) <int64[1] a = {0}> { y = Unsqueeze(x, a) }
      good: |
        (float[2,3,4,6] x) => (y) <int64[1] a = {0}> { y = Unsqueeze(x, a) }
  - title: Transpose has more than 6
    ops: [Transpose]
    when: rank(0) > 6
    fix: []
    examples:
      bad: |
        (float[1,2,2,2,2,2,3] x) => (y) { y = Transpose<perm=[0,1,2,3,4,6,5]>(x) }
      good: |
        (float[1,2,2,2,3] x) => (y) { y = Transpose<perm=[0,1,2,4,3]>(x) }
