id: sentis/layernorm-no-bias
title: LayerNormalization has no bias
ops: [LayerNormalization]
when: not given(2)
effect: load
severity: warning
why: Shape inference reads the bias whether or not it is there. This follows from the code and has not been observed.
remedy: Export a bias of zeros.
fix: zero-bias
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Layers/Layer.Normalization.cs (LayerNormalization.InferPartial)
examples:
  opset: 17
  bad: |
    (float[2,4,6] x) => (y) <float[6] s> { y = LayerNormalization(x, s) }
  good: |
    (float[2,4,6] x) => (y) <float[6] s> { y = LayerNormalization(x, s, s) }
