id: openvino/negative-factor-before-quantizer
title: A factor that is negative for some channel is merged into a quantiser
ops: [Mul, Div]
when: |
  consumers == ["QuantizeLinear"] and (parent or out_dynamic != []) and any(
    scales_channels(i) and has_negative(i) and starts_arithmetic(1 - i) for i in ([1] if op == "Div" else [0, 1]))
effect: wrong
message: This {op} and the QuantizeLinear after it are wrong in each channel whose factor is negative
why: >-
  The CPU plugin folds the factors into the quantiser's limits, and the result is right only for positive ones. That
  happens in a subgraph and at dynamic sizes, unless an elementwise node before them takes both over. The peepholes of a
  quantised LSTM are hit.
remedy: Export at a fixed size and without the subgraph, or leave the product unquantised.
fix: unroll-enclosing-loop
source: https://github.com/openvinotoolkit/openvino/blob/master/src/plugins/intel_cpu/src/graph_optimizer.cpp (FusePerformedAsScaleShiftAndFakeQuantize)
examples:
  bad: |
    (float[N,3] x) => (y) <float s = {0.03}, int8 z = {0}, float[3] k = {0.1237, -1.9173, -0.2371}> {
      m = Mul(x, k)  y = QuantizeLinear(m, s, z) }
  good: |
    (float[N,3] x) => (y) <float s = {0.03}, int8 z = {0}, float[3] k = {0.1237, 1.9173, 0.2371}> {
      m = Mul(x, k)  y = QuantizeLinear(m, s, z) }
