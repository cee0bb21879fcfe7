id: opencv/tanh-overflow
title: Tanh gives NaN for large values
versions: ">=5.0,<5.1"
ops: [Tanh]
trigger: {values: above, limit: 44}
effect: wrong
message: Tanh gives NaN for values above 44
why: >-
  The vector kernel computes (exp(2x) - 1) / (exp(2x) + 1), and both terms overflow. The cube inside a tanh GELU passes
  that limit on ordinary text.
remedy: Clip the input to -20..20, which changes no result, or use OpenCV 5.1.
fix: clip-before-saturation
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/cpu_kernels/activation_kernels.simd.hpp (activationTanH)
examples:
  bad: |
    (float[2,32] x) => (y) { y = Tanh(x) }
  good: |
    (float[2,32] x) => (y) { s = Sin(x) y = Tanh(s) }
