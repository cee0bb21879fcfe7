id: barracuda/conv-groups
title: A grouped Conv is not depthwise
versions: ">=1"
ops: [Conv]
when: attr("group") > 1 and (shape(1)[1] != 1 or shape(1)[0] != attr("group"))
effect: run
why: >-
  Any Conv with groups is imported as depthwise, with one output channel for each input channel, and throws when it
  first runs.
remedy: Slice the channels, convolve each group, and concatenate.
fix: split-groups
source:
  - https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs
  - https://github.com/Unity-Technologies/barracuda-release/issues/284
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = Conv<group=2>(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,1,3,3] w> { y = Conv<group=4>(x, w) }
