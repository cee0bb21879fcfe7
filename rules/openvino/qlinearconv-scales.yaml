id: openvino/qlinearconv-scales
title: QLinearConv has a vector of scales
ops: [QLinearConv]
effect: load
why: >-
  The importer dequantises the input and the weights along axis 1 whenever a scale is a vector. The scales of the weights
  belong to axis 0, and a vector of one stands for the whole tensor.
remedy: Quantise in the QDQ format, or with one scalar scale for each tensor.
fix: dequantize
source: https://github.com/openvinotoolkit/openvino/blob/009830cef49f/src/frontends/onnx/frontend/src/op/qlinear_conv.cpp (qlinear_conv)
cases:
  - title: The weights have a scale for each filter
    when: size(4) > 1
    effect: [load, wrong]
    examples:
      bad: |
        (float[1,4,6] x) => (y) <float s = {0.03}, int8 z = {0}, int8[3,4,1] w, float[3] t, int8[3] u = {0, 0, 0}> {
          q = QuantizeLinear(x, s, z)  c = QLinearConv(q, s, z, w, t, u, s, z)  y = DequantizeLinear(c, s, z) }
      good: |
        (float[1,4,6] x) => (y) <float s = {0.03}, int8 z = {0}, int8[3,4,1] w, float t = {0.2371}> {
          q = QuantizeLinear(x, s, z)  c = QLinearConv(q, s, z, w, t, z, s, z)  y = DequantizeLinear(c, s, z) }
  - title: A single scale has the shape [1]
    when: any(rank(i + 1) == 1 and shape(i)[1] > 1 for i in [0, 3])
    examples:
      bad: |
        (float[1,4,6] x) => (y) <float s = {0.03}, int8 z = {0}, int8[3,4,1] w, float[1] t = {0.2371}> {
          q = QuantizeLinear(x, s, z)  c = QLinearConv(q, s, z, w, t, z, s, z)  y = DequantizeLinear(c, s, z) }
      good: |
        (float[1,4,6] x) => (y) <float s = {0.03}, int8 z = {0}, int8[3,4,1] w, float t = {0.2371}> {
          q = QuantizeLinear(x, s, z)  c = QLinearConv(q, s, z, w, t, z, s, z)  y = DequantizeLinear(c, s, z) }
