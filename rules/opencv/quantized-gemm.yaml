id: opencv/quantized-gemm
title: A quantised Gemm has a quantised bias
versions: ">=5"
ops: [Gemm]
when: all(producer(i) == "DequantizeLinear" for i in [0, 1, 2]) and consumers == ["QuantizeLinear"]
effect: load
why: Fusing the pattern into an integer layer loses an input.
remedy: Keep the bias in floats.
fix: [fold-constants, quantize-in-float]
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/graph_fusion_qdq.cpp#L915 (ModelFusionQDQ::fuseGraph)
examples:
  bad: |
    (float[4,6] x) => (y) <float s = {0.05}, float t = {0.0025}, int8 z = {0}, int8[5,6] u, int32[5] c> {
      q = QuantizeLinear(x, s, z)
      a = DequantizeLinear(q, s, z)
      w = DequantizeLinear(u, s, z)
      b = DequantizeLinear(c, t)
      g = Gemm<transB=1>(a, w, b)
      r = QuantizeLinear(g, s, z)
      y = DequantizeLinear(r, s, z)
    }
  good: |
    (float[4,6] x) => (y) <float s = {0.05}, int8 z = {0}, int8[5,6] u, float[5] b> {
      q = QuantizeLinear(x, s, z)
      a = DequantizeLinear(q, s, z)
      w = DequantizeLinear(u, s, z)
      g = Gemm<transB=1>(a, w, b)
      r = QuantizeLinear(g, s, z)
      y = DequantizeLinear(r, s, z)
    }
