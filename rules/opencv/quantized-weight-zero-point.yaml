id: opencv/quantized-weight-zero-point
title: Quantised weights are not symmetric
versions: ">=4.7,<5"
ops: [QLinearConv, QLinearMatMul, com.microsoft.QGemm]
when: foldable(3) and any(zero != (128 if dtype(5) == "uint8" else 0) for zero in value(5))
effect: [wrong, load]
why: >-
  The 8-bit layers take the weights' zero point to be the middle of the range. The importer ignores any other, or for
  QGemm refuses it. ONNX Runtime's quantiser makes uint8 weights asymmetric by default.
remedy: Quantise with `weight_type=QuantType.QInt8`.
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp (ONNXImporter::parseQConv)
examples:
  bad: |
    (float[4,6] x) => (float[4,6] y) <float s = {0.05}, uint8 z = {120}, uint8[6,6] w, float t = {0.004}, uint8 u = {100}> {
      q = QuantizeLinear(x, s, z)
      r = QLinearMatMul(q, s, z, w, t, u, s, z)
      y = DequantizeLinear(r, s, z)
    }
  good: |
    (float[4,6] x) => (float[4,6] y) <float s = {0.05}, uint8 z = {120}, uint8[6,6] w, float t = {0.004}, uint8 u = {128}> {
      q = QuantizeLinear(x, s, z)
      r = QLinearMatMul(q, s, z, w, t, u, s, z)
      y = DequantizeLinear(r, s, z)
    }
