id: opencv/quantized-without-zero-point
title: A uint8 quantiser has no zero point
versions: ">=4.7,<5"
ops: [QuantizeLinear, DequantizeLinear]
when: >-
  not given(2) and (out_dtype == "uint8" if op == "QuantizeLinear" else dtype(0) == "uint8" and (literal(0) or
  (producer(0) == "QuantizeLinear" and producer(0).given(2))))
effect: wrong
why: >-
  4.x holds uint8 values as int8, 128 lower, and makes up for that in the zero point. A missing one counts as 0 in
  int8, which is 128 in uint8.
remedy: Give the node a zero point of 0.
fix: [fold-constants, quantize-in-float]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L3315 (ONNXImporter::parseQuantDequant)
examples:
  bad: |
    (float[1,4,6,6] x) => (y) <float s = {0.05}> {
      q = QuantizeLinear(x, s)
      y = DequantizeLinear(q, s)
    }
  good: |
    (float[1,4,6,6] x) => (y) <float s = {0.05}, uint8 z = {0}> {
      q = QuantizeLinear(x, s, z)
      y = DequantizeLinear(q, s, z)
    }
