id: barracuda/pad-form
title: Pad has a rank or an input that the importer misreads
versions: ">=0.3"
ops: [Pad]
when: |
  n_in > 1 if before("2")
  else given(2) and any(v != 0 for v in value(2)) if before("3")
  else rank(0) < 4 or (given(3) and value(3) != range(rank(0)))
effect: {"<3": wrong, ">=3": [run, wrong, load]}
why: >-
  Up to 1.0 pads given as an input are not read, and 2.0 drops the padding value. 3.0 does not read axes, and
  misplaces the amounts below rank 4.
remedy: Pad a tensor of rank 4, at opset 10.
fix: [pad-to-concat, pad-to-gather]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/RewriterNCHWToNHWC.cs
examples:
  bad: |
    (float[1,4,6] x) => (y) <int64[6] p = {0,0,1,0,0,1}> { y = Pad(x, p) }
  good: |
    (float[1,4,6,6] x) => (y) <int64[8] p = {0,0,1,1,0,0,1,1}> { y = Pad(x, p) }
