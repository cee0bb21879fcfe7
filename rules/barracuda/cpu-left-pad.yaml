id: barracuda/cpu-left-pad
title: The default CPU worker pads the left as it pads the top
versions: ">=3"
ops: [Conv, MaxPool, AveragePool]
when: (op != "Conv" or depthwise) and rank(0) in [3, 4] and leading_pad(0) != (leading_pad(1) if rank(0) == 4 else 0)
effect: wrong
message: On the default CPU worker, CSharpBurst, {op} uses its top padding on the left too
why: >-
  Its jobs for depthwise convolution and pooling read the wrong entry of the pads. A 1-D layer has no top padding, so
  any padding at its start is lost. The reference CPU worker is right, and the GPU workers are not known to share the
  fault.
remedy: Pad in a node of its own, or use another worker.
fix: [separate-padding, pool-to-slices]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaBurstCPU.Jobs.cs (DepthwiseConv2DJob, MaxPool2DJob, AvgPool2DJob)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,1,1,3] w> { y = Conv<group=4, pads=[0,1,0,1]>(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,1,3,3] w> { y = Conv<group=4, pads=[1,1,1,1]>(x, w) }
