id: tensorrt-rtx/quantize-zero-point
extends: tensorrt/quantize-zero-point
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (QuantDequantLinearHelper)
examples:
  bad: |
    (float[4,6] x) => (y) <float s = {0.1}, int8 p = {3}> {
      q = QuantizeLinear(x, s, p)
      y = DequantizeLinear(q, s, p)
    }
  good: |
    (float[4,6] x) => (y) { y = Round(x) }
