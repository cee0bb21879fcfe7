id: tensorrt/layernorm-outputs
title: The statistics of LayerNormalization are used
versions: ">=8.6"
ops: [LayerNormalization]
when: used(1) or used(2)
effect: load
why: Only the first output is produced.
remedy: Compute the mean and deviation with other nodes.
fix: decompose
source: https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
examples:
  opset: 17
  bad: |
    (float[2,4,6] x) => (y, z) <float[6] s> { y, z = LayerNormalization(x, s) }
  good: |
    (float[2,4,6] x) => (y) <float[6] s> { y = LayerNormalization(x, s) }
