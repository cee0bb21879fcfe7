id: openvino/quantized-concat
title: A Concat that is quantised to int8 for a convolution is rounded to whole numbers
ops: [QuantizeLinear]
when: |
  out_dtype == "int8" and size(1) == 1 and value(1) != [1]
  and any(each == "Concat" and len(each.consumers) == 1 and not each.graph_output
    and not all(each.producer(i) == "Split" for i in each.inputs)
    for each in [producer(0).producer(0) if producer(0) == "Relu" else producer(0)])
  and any(
    any(conv == "Conv" and conv.producer(1) == "DequantizeLinear" and conv.attr("group") == 1 for conv in reader.consumers)
    for reader in consumers)
effect: wrong
why: >-
  The optimiser moves the quantiser in front of the Concat, and turns int8 into uint8 for the convolution. Together they
  round the real values, so the convolution sees steps of 1 whatever the scale. U-Net and YOLO have this pattern.
remedy: Quantise the activations to uint8.
fix: quantize-in-float
source: https://github.com/openvinotoolkit/openvino/blob/0b8645828d83/src/common/low_precision_transformations/src/move_fake_quantize.cpp (MoveFakeQuantize::transform)
examples:
  bad: |
    (float[1,2,6,6] a, float[1,2,6,6] b) => (y) <float s = {0.05}, int8 z = {0}, int8[4,4,1,1] w> {
      c = Concat<axis=1>(a, b)
      q = QuantizeLinear(c, s, z) d = DequantizeLinear(q, s, z) v = DequantizeLinear(w, s, z)
      y = Conv(d, v)
    }
  good: |
    (float[1,2,6,6] a, float[1,2,6,6] b) => (y) <float s = {0.05}, int8 z = {0}, uint8 u = {128}, int8[4,4,1,1] w> {
      c = Concat<axis=1>(a, b)
      q = QuantizeLinear(c, s, u) d = DequantizeLinear(q, s, u) v = DequantizeLinear(w, s, z)
      y = Conv(d, v)
    }
