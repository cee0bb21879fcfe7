id: barracuda/pad-outer-axes
title: Pad ignores the batch or the channel axis
versions: ">=1"
ops: [Pad]
when: >-
  rank(0) > 3 and not given(3) and known(pads) and any(p != 0 for p in pads[::rank(0)] + (pads[1::rank(0)] if
  before("3") else []))
effect: wrong
why: Padding of the first axis is dropped, and before 3.0 that of the second too.
remedy: Concatenate a constant instead.
fix: pad-to-concat
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/RewriterNCHWToNHWC.cs
examples:
  opset: 10
  bad: |
    (float[1,4,7,8] x) => (y) { y = Pad<pads=[1,0,1,1,0,0,1,1]>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = Pad<pads=[0,0,1,1,0,0,1,1]>(x) }
