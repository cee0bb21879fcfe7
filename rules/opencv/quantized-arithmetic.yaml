id: opencv/quantized-arithmetic
title: Arithmetic between quantisers is fused into a layer that does not fit it
versions: ">=5"
ops: [Add, Div, Max, Mean, Min, Mod, Mul, Pow, PRelu, Sub, Sum]
when: between_quantisers
effect: wrong
why: >-
  The fusion takes any elementwise operator between DequantizeLinear and QuantizeLinear, and its integer layer can only
  add or multiply. That layer also gives the result the shape of the first operand when the sizes are equal.
remedy: Leave this node out of the quantisation.
fix: break-fusion
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/graph_fusion_qdq.cpp (ModelFusionQDQ::fuseGraph)
cases:
  - title: The first operand lacks leading axes of length 1
    when: rank(0) < out_rank and size(0) == prod(out_shape)
    effect: run
    fix: [align-ranks, break-fusion]
    examples:
      bad: |
        (int8[3] a, int8[1,3] b) => (y) <float s = {0.03}, int8 z = {0}> {
          p = DequantizeLinear(a, s, z)
          q = DequantizeLinear(b, s, z)
          m = Add(p, q)
          r = QuantizeLinear(m, s, z)
          y = DequantizeLinear(r, s, z)
        }
      good: |
        (int8[1,3] a, int8[3] b) => (y) <float s = {0.03}, int8 z = {0}> {
          p = DequantizeLinear(a, s, z)
          q = DequantizeLinear(b, s, z)
          m = Add(p, q)
          r = QuantizeLinear(m, s, z)
          y = DequantizeLinear(r, s, z)
        }
  - title: Another operator becomes a sum
    when: op not in ["Add", "Mul", "Sum"]
    message: "{op} of quantised tensors adds them"
    examples:
      bad: |
        (int8[4,6] a, int8[4,6] b) => (y) <float s = {0.03}, int8 z = {0}> {
          p = DequantizeLinear(a, s, z)
          q = DequantizeLinear(b, s, z)
          m = Sub(p, q)
          r = QuantizeLinear(m, s, z)
          y = DequantizeLinear(r, s, z)
        }
      good: |
        (int8[4,6] a, int8[4,6] b) => (y) <float s = {0.03}, int8 z = {0}> {
          p = DequantizeLinear(a, s, z)
          q = DequantizeLinear(b, s, z)
          y = Sub(p, q)
        }
