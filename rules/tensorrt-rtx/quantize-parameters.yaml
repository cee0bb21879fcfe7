id: tensorrt-rtx/quantize-parameters
extends: tensorrt/quantize-parameters
title: Quantisation has a type, a scale or a zero point that its layer does not take
why: The layers go between floats and at most 8 bits, with a positive scale and a stored zero point.
remedy: Quantise again, to symmetric int8.
when: "True"
fix: []
examples: null
source:
  - https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (QuantDequantLinearHelper)
  - survey
cases:
  - title: A scale that is not positive
    when: const(1) and any(s <= 0 for s in value(1))
    fix: quantize-in-float
    examples:
      bad: |
        (float[4,6] x) => (y) <float s = {-0.1}, int8 p = {0}> {
          q = QuantizeLinear(x, s, p)
          y = DequantizeLinear(q, s, p)
        }
      good: |
        (float[4,6] x) => (y) { y = Round(x) }
  - title: Integers in, or 16 bits out
    ops: [QuantizeLinear]
    when: integer(0) or out_dtype in ["int16", "uint16"]
    examples:
      bad: |
        (int32[4] x) => (y) <float s = {0.1}, int8 z = {0}> { y = QuantizeLinear(x, s, z) }
      good: |
        (float[4,6] x) => (y) { y = Round(x) }
  - title: DequantizeLinear names its result's type, and has a zero point
    versions: <1.7
    unverified: ">=1.5"
    ops: [DequantizeLinear]
    when: attr("output_dtype", 0) != 0 and given(2)
    examples:
      opset: 23
      bad: |
        (float[3,3] x) => (y) <float s = {1}, int8 z = {0}> {
          q = QuantizeLinear(x, s, z)
          y = DequantizeLinear<output_dtype=1>(q, s, z)
        }
      good: |
        (float[4,6] x) => (y) { y = Round(x) }
  - title: A zero point that is an input
    when: given(2) and not foldable(2)
    effect: run
    examples:
      bad: |
        (float[2,2] x, int8 z) => (y) <float s = {0.1}> { y = QuantizeLinear(x, s, z) }
      good: |
        (float[4,6] x) => (y) { y = Round(x) }
