id: barracuda/prelu-slope
title: PRelu has more than one slope for each channel
versions: ">=3"
ops: [PRelu]
when: spread(1) > 1
effect: wrong
severity: warning
why: The slopes are repeated in channels-last order. This follows from the code and has not been observed.
remedy: Build it from Relu and Mul.
fix: decompose
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,7,8] s> { y = PRelu(x, s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,1,1] s> { y = PRelu(x, s) }
