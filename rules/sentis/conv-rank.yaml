id: sentis/conv-rank
title: A convolution has more than three spatial axes
ops: [Conv, ConvTranspose]
when: rank(0) > 5
effect: load
why: The manual lists 1-D, 2-D and 3-D only, and the layers assert that. 2.1 still has a slow path for Conv on the CPU.
remedy: Fold an axis into the batch.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Documentation~/supported-operators.md
cases:
  - title: From 2.2
    versions: ">=2.2"
    effect: [load, run]
    examples:
      bad: |
        (float[1,1,2,2,2,2] x) => (y) <float[1,1,1,1,1,1] w> { y = Conv(x, w) }
      good: |
        (float[1,1,2,2,2] x) => (y) <float[1,1,1,1,1] w> { y = Conv(x, w) }
  - title: On 2.1
    versions: <2.2
    severity: warning
    examples:
      bad: |
        (float[1,1,2,2,2,2] x) => (y) <float[1,1,1,1,1,1] w> { y = Conv(x, w) }
      good: |
        (float[1,1,2,2,2] x) => (y) <float[1,1,1,1,1] w> { y = Conv(x, w) }
