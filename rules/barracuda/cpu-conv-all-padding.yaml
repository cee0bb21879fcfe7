id: barracuda/cpu-conv-all-padding
title: The default CPU worker throws when a column of the kernel reads only padding
versions: ">=3"
ops: [Conv]
when: |
  plain_conv and padded and leading_pad(rank(0) - 3) > (
    out_shape[-1] if stride(rank(0) - 3) == 1 else (out_shape[-1] - 1) * stride(rank(0) - 3)
  )
effect: run
message: >-
  On the default CPU worker, CSharpBurst, Conv fails an assertion, because its output is only {out_shape[-1]} wide
why: >-
  A self-check goes wrong for a padded Conv with a very narrow output. It runs in the Editor and in development
  builds; without it the values are right.
remedy: Pad in a node of its own, or use another worker.
fix: separate-padding
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaBurstCPU.Ops.cs (Conv2DUsingIm2ColSliced)
examples:
  bad: |
    (float[1,4,2,2] x) => (y) <float[4,4,3,3] w> { y = Conv<pads=[1,1,1,1], strides=[2,2]>(x, w) }
  good: |
    (float[1,4,4,4] x) => (y) <float[4,4,3,3] w> { y = Conv<pads=[1,1,1,1], strides=[2,2]>(x, w) }
