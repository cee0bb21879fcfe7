id: barracuda/resize-outer-axes
title: Resize scales the batch or the channels
versions: ">=3"
ops: [Resize, Upsample]
when: known(zoom) and zoom[:2] != [1, 1] and rank(0) == 4
effect: wrong
why: >-
  The first two scales are dropped. It does no harm in a part of the graph that the importer recognises as channels
  last.
remedy: Transpose the axes to the end first.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/ValidatePasses.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,2,2,2}> { y = Resize<mode="linear">(x, , s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize<mode="linear">(x, , s) }
