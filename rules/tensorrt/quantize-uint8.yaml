id: tensorrt/quantize-uint8
title: Quantisation uses uint8
versions: ">=8.5"
unverified: ">=10.4"
ops: [QuantizeLinear, DequantizeLinear]
when: "\"uint8\" in [dtype(0), dtype(2)]"
effect: [load, wrong]
why: >-
  Up to 10.2 the parser refuses uint8. 10.15 still refuses it as the input of DequantizeLinear, and otherwise quantises
  to int8, which has another range.
remedy: Quantise to int8.
fix: quantize-in-float
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp (QuantDequantLinearHelper)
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
