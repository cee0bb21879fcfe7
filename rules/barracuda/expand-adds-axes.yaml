id: barracuda/expand-adds-axes
title: Expand adds axes
versions: ">=3"
ops: [Expand]
when: not foldable(0) and out_rank > rank(0)
effect: wrong
why: The rank grows but nothing is repeated, which a later broadcast may hide.
remedy: Add the axes with Reshape first.
fix: align-ranks
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/RewriterNCHWToNHWC.cs
examples:
  bad: |
    (float[4,6] x) => (y) <int64[3] s = {2,4,6}> { y = Expand(x, s) }
  good: |
    (float[1,4,6] x) => (y) <int64[3] s = {2,4,6}> { y = Expand(x, s) }
