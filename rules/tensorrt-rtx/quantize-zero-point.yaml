id: tensorrt-rtx/quantize-zero-point
title: Quantisation has a zero point other than 0
ops: [QuantizeLinear, DequantizeLinear]
when: given(2) and known(value(2)) and any(z != 0 for z in value(2))
effect: load
why: TensorRT quantises symmetrically only.
remedy: Quantise again with symmetric int8 activations and weights.
fix: quantize-in-float
source: survey
examples:
  bad: |
    (float[4,6] x) => (y) <float s = {0.1}, int8 p = {3}> {
      q = QuantizeLinear(x, s, p)
      y = DequantizeLinear(q, s, p)
    }
  good: |
    (float[4,6] x) => (y) { y = Round(x) }
