id: onnxruntime/int8-saturation
title: Products with int8 weights overflow on some processors
effect: wrong
severity: warning
message: "{op} has int8 weights, whose products overflow on x86 processors without VNNI"
why: >-
  Without VNNI, uint8 inputs and int8 weights are multiplied with an instruction that adds two products in 16 bits and
  saturates. The optimiser turns int8 inputs into uint8, and quantise-dequantise pairs into such products. Arm
  processors and those with VNNI are right, so a probe speaks only for the machine that it runs on.
remedy: Quantise the weights to uint8 or with reduce_range, or set the session option `session.x64quantprecision` to 1.
fix: unsigned-weights
source: https://onnxruntime.ai/docs/performance/model-optimizations/quantization.html
cases:
  - title: An integer product
    ops: [MatMulInteger]
    when: dtype(0) == "uint8" and full_range_int8(1)
    examples:
      bad: |
        (uint8[8,4] x) => (y) <int8[4,2] w = {127, 120, 127, 125, 120, 127, 125, 127}> { y = MatMulInteger(x, w) }
      good: |
        (uint8[8,4] x) => (y) <int8[4,2] w = {63, 60, 63, 62, 60, 63, 62, 63}> { y = MatMulInteger(x, w) }
  - title: A quantised operator
    ops: [QLinearConv, QLinearMatMul]
    when: dtype(0) == "uint8" and full_range_int8(3) and not one_filter_a_group(3)
    examples:
      bad: |
        (uint8[8,4] x) => (y) <int8[4,2] w = {127, 120, 127, 125, 120, 127, 125, 127}, float s = {0.04}, float t = {1},
          uint8 u = {0}, int8 z = {0}> { y = QLinearMatMul(x, s, u, w, s, z, t, u) }
      good: |
        (uint8[8,4] x) => (y) <uint8[4,2] w = {127, 120, 127, 125, 120, 127, 125, 127}, float s = {0.04}, float t = {1},
          uint8 u = {0}> { y = QLinearMatMul(x, s, u, w, s, u, t, u) }
  - title: A float operator between quantisers, which the optimiser fuses
    ops: [Conv, MatMul, Gemm]
    when: quantised_product
    examples:
      bad: |
        (float[8,4] x) => (y) <int8[4,2] w = {127, 120, 127, 125, 120, 127, 125, 127}, float s = {0.01}, uint8 u = {128},
          int8 z = {0}> { q = QuantizeLinear(x, s, u)  d = DequantizeLinear(q, s, u)  v = DequantizeLinear(w, s, z)
          y = MatMul(d, v) }
      good: |
        (float[8,4] x) => (y) <uint8[4,2] w = {255, 248, 255, 253, 248, 255, 253, 255}, float s = {0.01}, uint8 u = {128}>
          { q = QuantizeLinear(x, s, u)  d = DequantizeLinear(q, s, u)  v = DequantizeLinear(w, s, u)  y = MatMul(d, v) }
