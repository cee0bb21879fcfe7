id: opencv/quantized-sigmoid-fusion
title: A quantised Sigmoid is fused with the layer before it
versions: ">=5"
effect: wrong
why: >-
  The optimiser moves the Sigmoid's table into an 8-bit Conv, Add or Mul that nothing else reads, and gives that layer
  the scale and zero point of the Sigmoid's result. The table is then read with the wrong levels.
remedy: Leave the Sigmoid out of the quantisation.
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/graph_fusion_qdq.cpp (ModelFusionQDQ::setInt8OutputParams)
cases:
  - title: In the QDQ format
    ops: [Sigmoid]
    when: |
      consumers == ["QuantizeLinear"] and producer(0) == "DequantizeLinear" and len(producer(0).consumers) == 1
      and any(
        q == "QuantizeLinear" and len(q.consumers) == 1
        and q.producer(0) in ["Conv", "Add", "Mul"] and len(q.producer(0).consumers) == 1
        and all(each == "DequantizeLinear" and len(each.consumers) == 1
          for each in [q.producer(0).producer(0), q.producer(0).producer(1)])
        for q in [producer(0).producer(0)])
    fix: break-fusion
    examples:
      bad: |
        (float[4,6] x) => (y) <float s = {0.05}, float t = {0.004}, uint8 z = {120}, uint8 u = {0}, uint8[6] c> {
          q = QuantizeLinear(x, s, z) a = DequantizeLinear(q, s, z) b = DequantizeLinear(c, s, u)
          g = Add(a, b)
          r = QuantizeLinear(g, s, z) d = DequantizeLinear(r, s, z)
          p = Sigmoid(d)
          k = QuantizeLinear(p, t, u) y = DequantizeLinear(k, t, u)
        }
      good: |
        (float[4,6] x) => (y) <float s = {0.05}, float t = {0.004}, uint8 z = {120}, uint8 u = {0}> {
          r = QuantizeLinear(x, s, z) d = DequantizeLinear(r, s, z)
          p = Sigmoid(d)
          k = QuantizeLinear(p, t, u) y = DequantizeLinear(k, t, u)
        }
  - title: In the QOperator format
    ops: [com.microsoft.QLinearSigmoid]
    when: >-
      producer(0) in ["QLinearConv", "com.microsoft.QLinearAdd", "com.microsoft.QLinearMul"] and
      len(producer(0).consumers) == 1 and not producer(0).graph_output
    examples:
      bad: |
        (float[4,6] x) => (float[4,6] y) <float s = {0.05}, float t = {0.004}, uint8 z = {120}, uint8 u = {0}> {
          q = QuantizeLinear(x, s, z)
          r = com.microsoft.QLinearAdd(q, s, z, q, s, z, s, z)
          k = com.microsoft.QLinearSigmoid(r, s, z, t, u)
          y = DequantizeLinear(k, t, u)
        }
      good: |
        (float[4,6] x) => (float[4,6] y) <float s = {0.05}, float t = {0.004}, uint8 z = {120}, uint8 u = {0}> {
          q = QuantizeLinear(x, s, z)
          k = com.microsoft.QLinearSigmoid(q, s, z, t, u)
          y = DequantizeLinear(k, t, u)
        }
