id: opencv/quantize-unit-axes
title: QuantizeLinear to uint8 has one value for each sample
versions: ">=5.0,<5.1"
ops: [QuantizeLinear]
when: >-
  out_dtype == "uint8" and size(1) == 1 and (size(0) == 1 or (rank(0) > 1 and prod(shape(0)[attr("axis", 1):]) == 1))
  and not (producer(0) in ["Conv", "Gemm", "MatMul"] and producer(0).producer(1) == "DequantizeLinear")
even_if_folded: true
effect: wrong
why: >-
  For a scalar, or a tensor whose axes after the first are all 1, the kernel for uint8 gives results at or near the zero
  point. ONNX Runtime's quantiser writes such a node for each number that the model multiplies by.
remedy: Quantise the activations to int8.
fix: [fold-constants, quantize-in-float]
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/quantlizelinear_layer.cpp (quantizeLinear)
examples:
  bad: |
    (float[6,1] x) => (y) <float s = {0.05}, uint8 z = {120}> {
      q = QuantizeLinear(x, s, z)
      y = DequantizeLinear(q, s, z)
    }
  good: |
    (float[6,2] x) => (y) <float s = {0.05}, uint8 z = {120}> {
      q = QuantizeLinear(x, s, z)
      y = DequantizeLinear(q, s, z)
    }
