id: tensorrt/quantize-uint8
title: Quantisation uses uint8
versions: ">=8.6"
ops: [QuantizeLinear, DequantizeLinear]
when: "\"uint8\" in [dtype(0), dtype(2)]"
effect: load
severity: warning
why: The importer works with int8. This follows from its code and was not observed.
remedy: Quantise to int8.
fix: quantize-in-float
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
examples:
  bad: |
    (float[4,6] x) => (y) <float s = {0.1}, uint8 p = {0}> {
      q = QuantizeLinear(x, s, p)
      y = DequantizeLinear(q, s, p)
    }
  good: |
    (float[4,6] x) => (y) <float s = {0.1}, int8 p = {0}> {
      q = QuantizeLinear(x, s, p)
      y = DequantizeLinear(q, s, p)
    }
