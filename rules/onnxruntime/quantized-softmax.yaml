id: onnxruntime/quantized-softmax
title: A quantised Softmax comes out too small
ops: [QuantizeLinear]
when: |
  producer(0) == "Softmax" and producer(0).has_one_reader and producer(0).producer(0) == "DequantizeLinear"
  and out_dtype in ["int8", "uint8"] and literal(1) and size(1) == 1
  and int(1.00000003 / value(1)[0]) * value(1)[0] < 0.998
effect: wrong
severity: warning
why: >-
  The optimiser fuses Softmax and its quantisers into QLinearSoftmax, which rounds 1 / scale down to a whole number. In
  float32 the usual scale of 1/255 gives 254, so every result is 0.4% too small, and many are a step too low.
remedy: Give the result the scale 1/256, or leave Softmax out of the quantisation.
fix: quantize-in-float
source: https://github.com/microsoft/onnxruntime/blob/0677f5e310f0/onnxruntime/contrib_ops/cpu/quantization/qlinear_softmax.cc (QLinearSoftmax::ComputeInternal)
examples:
  bad: |
    (float[40,4] x) => (y) <float s = {0.05}, uint8 z = {128}, float t = {0.003921569}, uint8 u = {0}> {
      q = QuantizeLinear(x, s, z) d = DequantizeLinear(q, s, z)
      p = Softmax(d)
      r = QuantizeLinear(p, t, u) y = DequantizeLinear(r, t, u)
    }
  good: |
    (float[40,4] x) => (y) <float s = {0.05}, uint8 z = {128}, float t = {0.00390625}, uint8 u = {0}> {
      q = QuantizeLinear(x, s, z) d = DequantizeLinear(q, s, z)
      p = Softmax(d)
      r = QuantizeLinear(p, t, u) y = DequantizeLinear(r, t, u)
    }
