id: barracuda/conv3d-groups
title: A 3-D Conv has groups
versions: ">=2"
ops: [Conv]
when: rank(1) == 5 and attr("group") > 1
effect: load
why: It is imported as depthwise, which must be 2-D.
remedy: Use one layer for each group.
fix: split-groups
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/ShapeInference/IRRankInferenceHelper.cs
examples:
  bad: |
    (float[1,2,3,4,6] x) => (y) <float[2,1,1,1,1] w> { y = Conv<group=2>(x, w) }
  good: |
    (float[1,2,3,4,6] x) => (y) <float[2,2,1,1,1] w> { y = Conv(x, w) }
