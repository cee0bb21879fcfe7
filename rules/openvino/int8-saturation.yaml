id: openvino/int8-saturation
title: Products with int8 weights overflow on some processors
ops: [Conv, MatMul, Gemm]
when: quantised_product
effect: wrong
severity: warning
message: "{op} has int8 weights, whose products overflow on x86 processors without VNNI"
why: >-
  The node is computed in 8 bits. Without VNNI, two products are added in 16 bits, which saturates. Other processors are
  right, so a probe speaks only for the machine that it runs on.
remedy: Quantise the weights to 7 bits, as NNCF's overflow fix does.
fix: unsigned-weights
source: survey
examples:
  bad: |
    (float[8,4] x) => (y) <int8[4,2] w = {127, 120, 127, 125, 120, 127, 125, 127}, float s = {0.01}, uint8 u = {128},
      int8 z = {0}> { q = QuantizeLinear(x, s, u)  d = DequantizeLinear(q, s, u)  v = DequantizeLinear(w, s, z)  y =
      MatMul(d, v) }
  good: |
    (float[8,4] x) => (y) <uint8[4,2] w = {255, 248, 255, 253, 248, 255, 253, 255}, float s = {0.01}, uint8 u = {128}> {
      q = QuantizeLinear(x, s, u)  d = DequantizeLinear(q, s, u)  v = DequantizeLinear(w, s, u)  y = MatMul(d, v) }
