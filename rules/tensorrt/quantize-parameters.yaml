id: tensorrt/quantize-parameters
title: Quantisation lacks a zero point, or has a scale that is not positive
ops: [QuantizeLinear, DequantizeLinear]
when: >-
  (n_in < 3 and before("10")) or (const(1) and any(s <= 0 for s in value(1)))
  or (op == "DequantizeLinear" and given(2) and attr("output_dtype", 0) != 0 and since("10.1") and before("11"))
effect: load
why: >-
  Scales must be positive, and before 10.0 the zero point must be written out. From 10.1, DequantizeLinear cannot have
  both a zero point and an `output_dtype`.
remedy: Quantise again with explicit int8 zero points.
fix: quantize-in-float
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
examples:
  bad: |
    (float[4,6] x) => (y) <float s = {-0.1}, int8 p = {0}> {
      q = QuantizeLinear(x, s, p)
      y = DequantizeLinear(q, s, p)
    }
  good: |
    (float[4,6] x) => (y) <float s = {0.1}, int8 p = {0}> {
      q = QuantizeLinear(x, s, p)
      y = DequantizeLinear(q, s, p)
    }
