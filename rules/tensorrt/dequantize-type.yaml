id: tensorrt/dequantize-type
title: DequantizeLinear reads a type that its layer does not take
ops: [DequantizeLinear]
effect: load
why: >-
  The layer takes at most 8 bits, while ONNX Runtime's quantiser stores each bias as int32. TensorRT wants the bias in
  float, and quantises it itself. At first it could not read stored int8 weights either.
remedy: Quantise with `QuantizeBias` set to false and `AddQDQPairToWeight` set to true.
cases:
  - title: An int32 bias, or 16-bit values
    when: dtype(0) in ["int32", "int16", "uint16"]
    message: DequantizeLinear does not take {dtype(0)}
    fix: fold-constants
    source:
      - https://github.com/onnx/onnx-tensorrt/issues/850
      - https://github.com/microsoft/onnxruntime/issues/14229
    examples:
      bad: |
        (float[4,2] x) => (y) <int32[2] q = {90, -70}, float s = {0.01}, int32 z = {0}> {
          b = DequantizeLinear(q, s, z)
          y = Add(x, b)
        }
      good: |
        (float[4,2] x) => (y) <float[2] b> { y = Add(x, b) }
  - title: Weights that are stored as int8
    versions: <8.6
    unverified: ">=8.4"
    when: literal(0) and dtype(0) == "int8"
    message: DequantizeLinear reads stored int8 weights
    fix: quantize-weights-in-graph
    source: https://github.com/microsoft/onnxruntime/issues/11535
    examples:
      bad: |
        (float[4,2] x) => (y) <int8[2,3] q, float s = {0.01}, int8 z = {0}> {
          w = DequantizeLinear(q, s, z)
          y = MatMul(x, w)
        }
      good: |
        (float[4,2] x) => (y) <float[2,3] f, float s = {0.01}, int8 z = {0}> {
          q = QuantizeLinear(f, s, z)
          w = DequantizeLinear(q, s, z)
          y = MatMul(x, w)
        }
