id: opencv/quantized-scalar
title: A quantiser reads a stored scalar
versions: ">=4.7,<5"
ops: [QuantizeLinear, DequantizeLinear]
when: rank(0) == 0 and (literal(0) or (producer(0) == "Cast" and producer(0).literal(0))) and attr("axis", 1) == 1
effect: load
says: normalize_axis
why: >-
  The layer checks its axis, which is 1 by default, even when there is one scale, and a scalar has no such axis. ONNX
  Runtime's quantiser writes this node for each number that the model adds or multiplies by.
remedy: Leave Add and Mul out of the quantisation, or give the constant the shape [1].
fix: [fold-constants, quantize-in-float]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/int8layers/quantization_utils.cpp (QuantizeLayerImpl::finalize)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <int8 c = {30}, float s = {0.05}, int8 z = {0}> {
      d = DequantizeLinear(c, s, z)
      y = Mul(x, d)
    }
  good: |
    (float[1,4,7,8] x) => (y) <int8[1] c = {30}, float s = {0.05}, int8 z = {0}> {
      d = DequantizeLinear(c, s, z)
      y = Mul(x, d)
    }
