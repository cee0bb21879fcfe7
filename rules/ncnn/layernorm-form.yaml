id: ncnn/layernorm-form
title: LayerNormalization lacks a constant scale and bias
ops: [LayerNormalization]
when: not (const(1) and const(2))
effect: load
says: not exists or registered
why: The layer is made only where both are weights.
remedy: Add a bias of zeros.
fix: decompose
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/F_layer_norm.cpp
examples:
  opset: 17
  bad: |
    (float[1,4,6] x) => (y) <float[6] s> { y = LayerNormalization(x, s) }
  good: |
    (float[1,4,6] x) => (y) <float[6] s, float[6] b> { y = LayerNormalization(x, s, b) }
