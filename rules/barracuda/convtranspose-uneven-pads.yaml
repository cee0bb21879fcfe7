id: barracuda/convtranspose-uneven-pads
title: ConvTranspose pads the two ends differently
versions: ">=3"
ops: [ConvTranspose]
when: uneven_pads
effect: run
why: The reference CPU backend asserts that they are equal. Other backends may not.
remedy: Crop with Slice afterwards.
fix: separate-padding
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<pads=[0,0,1,1]>(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose(x, w) }
