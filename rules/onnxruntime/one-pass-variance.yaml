id: onnxruntime/one-pass-variance
title: LayerNormalization loses its digits on values with a large mean
versions: <1.27
ops: [LayerNormalization]
trigger: {values: offset, limit: 100}
severity: note
effect: wrong
message: LayerNormalization is inexact where the mean of its input is over 100 times the spread
why: The variance is taken as mean(x²) - mean(x)², in float32, and the two terms cancel.
remedy: If such inputs can occur, subtract the mean first, or use a newer release.
source: https://github.com/microsoft/onnxruntime/blob/008eeb96a1e2/onnxruntime/core/providers/cpu/nn/layer_norm_impl.cc (ComputeJob)
examples:
  opset: 17
  bad: |
    (float[1,4,32] x) => (y) <float[32] g, float[32] b> { y = LayerNormalization(x, g, b) }
  good: |
    (float[1,4,32] x) => (y) { y = Relu(x) }
