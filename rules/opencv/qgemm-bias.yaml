id: opencv/qgemm-bias
title: QGemm loses its bias
versions: ">=5"
ops: [com.microsoft.QGemm]
when: given(6) and given(7) and (size(6) > 4096 or any(each != 0 for each in value(6)))
effect: wrong
why: >-
  The result is that of the product alone. ONNX Runtime's quantiser writes a QGemm for each dense layer in its QOperator
  format.
remedy: Leave Gemm out of the quantisation, or write it as MatMul and Add before quantising.
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/onnx/onnx_importer2.cpp (ONNXImporter2::parseQGemm)
cases:
  - title: The bias is worth two steps of the result or more
    when: size(6) > 4096 or max(abs(each) for each in value(6)) * value(1)[0] * max(value(4)) >= 2 * value(7)[0]
    examples:
      bad: |
        (float[4,6] x) => (float[4,2] y) <float s = {0.05}, uint8 z = {120}, int8[2,6] w, int8 u = {0}, int32[2] b = {400, -800}> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QGemm<transB=1>(q, s, z, w, s, u, b, s, z)
          y = DequantizeLinear(r, s, z)
        }
      good: |
        (float[4,6] x) => (float[4,2] y) <float s = {0.05}, uint8 z = {120}, int8[2,6] w, int8 u = {0}> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QGemm<transB=1>(q, s, z, w, s, u, , s, z)
          y = DequantizeLinear(r, s, z)
        }
  - title: The bias is smaller, and so is hard to tell from rounding
    severity: warning
    examples:
      bad: |
        (float[4,6] x) => (float[4,2] y) <float s = {0.05}, uint8 z = {120}, int8[2,6] w, int8 u = {0}, int32[2] b = {36, -36}> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QGemm<transB=1>(q, s, z, w, s, u, b, s, z)
          y = DequantizeLinear(r, s, z)
        }
      good: |
        (float[4,6] x) => (float[4,2] y) <float s = {0.05}, uint8 z = {120}, int8[2,6] w, int8 u = {0}> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QGemm<transB=1>(q, s, z, w, s, u, , s, z)
          y = DequantizeLinear(r, s, z)
        }
