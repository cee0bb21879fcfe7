id: tensorrt-rtx/layernorm-outputs
title: LayerNormalization has more than one output
ops: [LayerNormalization]
when: n_out > 1
effect: load
why: Only the first output is produced.
remedy: Compute the mean and deviation with other nodes.
fix: [drop-unused-outputs, decompose]
source: survey
examples:
  opset: 17
  bad: |
    (float[2,4,6] x) => (y, z) <float[6] s> { y, z = LayerNormalization(x, s) }
  good: |
    (float[2,4,6] x) => (y) <float[6] s> { y = LayerNormalization(x, s) }
