id: openvino/qlinear-truncates
title: A quantised operator of ONNX Runtime is converted without rounding
versions: ">=2025.0"
effect: wrong
message: "{op_type} truncates its result"
why: >-
  The importer computes in floats and casts back to 8 bits, without rounding or clipping. Half of the results are a step
  off, and those out of range wrap around. Several of these operators also mishandle the zero point of their input.
remedy: Quantise with `quant_format=QuantFormat.QDQ`.
source:
  - https://github.com/openvinotoolkit/openvino/blob/7def98bb648a/src/frontends/onnx/frontend/src/op/com.microsoft/qlinear_ops.cpp (qlinear_op)
  - https://github.com/openvinotoolkit/openvino/blob/c70fb31e162a/src/frontends/onnx/frontend/src/op/com.microsoft/qlinear_activation.cpp (qlinear_activation)
  - https://github.com/openvinotoolkit/openvino/blob/b79fc2d58a89/src/frontends/onnx/frontend/src/op/com.microsoft/qlinear_concat.cpp (qlinear_concat)
cases:
  - title: The operator computes new values
    ops: [com.microsoft.QLinearAdd, com.microsoft.QLinearMul, com.microsoft.QLinearSigmoid, com.microsoft.QLinearLeakyRelu,
      com.microsoft.QLinearAveragePool, com.microsoft.QLinearSoftmax, com.microsoft.QLinearWhere]
    examples:
      bad: |
        (float[8,16] x) => (float[8,16] y) <float s = {0.05}, uint8 z = {120}> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QLinearMul(q, s, z, q, s, z, s, z)
          y = DequantizeLinear(r, s, z)
        }
      good: |
        (float[8,16] x) => (float[16,8] y) <float s = {0.05}, uint8 z = {120}> {
          q = QuantizeLinear(x, s, z)
          r = Transpose(q)
          y = DequantizeLinear(r, s, z)
        }
  - title: QLinearConcat rescales an input, or wraps the values below a uint8 zero point
    versions: ">=2025.2"
    ops: [com.microsoft.QLinearConcat]
    when: |
      any(value(i) != value(0) for i in range(3, n_in, 3))
      or (before("2026.3") and any(dtype(i) == "uint8" and value(i) != [0] for i in range(4, n_in, 3)))
    examples:
      bad: |
        (float[8,16] x) => (float[8,32] y) <float s = {0.05}, uint8 z = {120}, float t = {0.33}> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QLinearConcat<axis=1>(s, z, q, s, z, q, t, z)
          y = DequantizeLinear(r, s, z)
        }
      good: |
        (float[8,16] x) => (float[8,32] y) <float s = {0.05}, uint8 z = {120}> {
          q = QuantizeLinear(x, s, z)
          r = Concat<axis=1>(q, q)
          y = DequantizeLinear(r, s, z)
        }
