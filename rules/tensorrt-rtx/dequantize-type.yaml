id: tensorrt-rtx/dequantize-type
extends: tensorrt/dequantize-type
when: dtype(0) in ["int32", "int16", "uint16"]
message: DequantizeLinear does not take {dtype(0)}
why: The layer takes at most 8 bits, while ONNX Runtime's quantiser stores each bias as int32.
remedy: Quantise with `QuantizeBias` set to false.
fix: fold-constants
cases: []
source: https://github.com/onnx/onnx-tensorrt/issues/850
examples:
  bad: |
    (float[4,2] x) => (y) <int32[2] q = {90, -70}, float s = {0.01}, int32 z = {0}> {
      b = DequantizeLinear(q, s, z)
      y = Add(x, b)
    }
  good: |
    (float[4,2] x) => (y) <float[2] b> { y = Add(x, b) }
