id: opencv/maxpool-after-quantizer
title: A float MaxPool follows a quantiser
versions: ">=5"
ops: [MaxPool]
when: |
  floating(0) and consumers[:1] != ["QuantizeLinear"] and any(
    each == "DequantizeLinear" and each.descends_from(0, ["QuantizeLinear"])
    for each in [producer(0), producer(0).producer(0), producer(0).producer(0).producer(0)])
effect: run
says: CV_8SC1|outTypes
why: >-
  The optimiser gives the 8-bit layer to each MaxPool that has a QuantizeLinear somewhere before it, unless its first
  reader is one too. It does not check that the input is still 8-bit.
remedy: Quantise the result of the pool, or keep the part before it in floats.
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/graph_fusion_qdq.cpp (ModelFusionQDQ::fuseGraph)
examples:
  bad: |
    (float[1,4,6,6] x) => (y) <float s = {0.05}, uint8 z = {120}> {
      q = QuantizeLinear(x, s, z)
      d = DequantizeLinear(q, s, z)
      y = MaxPool<kernel_shape=[2,2]>(d)
    }
  good: |
    (float[1,4,6,6] x) => (y) <float s = {0.05}, uint8 z = {120}> {
      q = QuantizeLinear(x, s, z)
      d = DequantizeLinear(q, s, z)
      p = MaxPool<kernel_shape=[2,2]>(d)
      r = QuantizeLinear(p, s, z)
      y = DequantizeLinear(r, s, z)
    }
