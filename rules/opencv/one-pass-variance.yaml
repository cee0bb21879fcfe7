id: opencv/one-pass-variance
title: A normalisation loses its digits on values with a large mean
trigger: {values: offset, limit: 100}
severity: note
effect: wrong
message: "{op} is inexact where the mean of its input is over 100 times the spread, as in a bright, flat image"
why: The variance is taken as mean(x²) - mean(x)², in float32, and the two terms cancel.
remedy: If such inputs can occur, subtract the mean first.
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/cpu_kernels/fast_norm.cpp (fastNorm)
cases:
  - title: LayerNormalization
    versions: ">=4.8"
    ops: [LayerNormalization]
    examples:
      opset: 17
      bad: |
        (float[1,4,32] x) => (y) <float[32] g, float[32] b> { y = LayerNormalization(x, g, b) }
      good: |
        (float[1,4,32] x) => (y) { y = Relu(x) }
  - title: InstanceNormalization
    versions: ">=4.9"
    ops: [InstanceNormalization]
    examples:
      bad: |
        (float[1,4,8,8] x) => (y) <float[4] g, float[4] b> { y = InstanceNormalization(x, g, b) }
      good: |
        (float[1,4,8,8] x) => (y) { y = Relu(x) }
