id: barracuda/prelu-slope
title: PRelu has more than one slope
versions: ">=3"
ops: [PRelu]
when: size(1) > 1 and shape(1) != shape(0)
effect: [wrong, run]
message: On the default CPU worker, CSharpBurst, PRelu cannot take slopes of shape {shape(1)}
why: >-
  That worker takes one slope, or one for each element. With one for each channel it uses the first, or
  fails an assertion. The other workers repeat the slopes in channels-last order, which is right only for one slope
  for each channel.
remedy: Build it from Relu and Mul.
fix: decompose
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaBurstCPU.Ops.cs (PRelu)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,1,1] s> { y = PRelu(x, s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[1] s> { y = PRelu(x, s) }
