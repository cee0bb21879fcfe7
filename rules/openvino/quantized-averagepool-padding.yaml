id: openvino/quantized-averagepool-padding
title: AveragePool pads a quantised tensor with the level 0
ops: [AveragePool]
effect: wrong
message: AveragePool counts its padding as the level 0, where a real zero is the zero point
why: The dequantisation is moved behind the pool, so the padding is added to the integers, before the zero point is taken away.
remedy: Quantise symmetrically to int8, or leave the pool's input unquantised.
fix: keep-operand-whole
source: https://github.com/openvinotoolkit/openvino/blob/0b8645828d83/src/common/low_precision_transformations/src/avg_pool.cpp (AvgPoolTransformation::transform)
cases:
  - title: The pool counts its own padding
    when: producer(0).has_zero_point and padded and attr("count_include_pad", 0) == 1
    examples:
      bad: |
        (float[1,4,6,6] x) => (y) <float s = {0.05}, uint8 z = {128}> { q = QuantizeLinear(x, s, z)  d =
          DequantizeLinear(q, s, z)  y = AveragePool<kernel_shape=[3,3], pads=[1,1,1,1], count_include_pad=1>(d) }
      good: |
        (float[1,4,6,6] x) => (y) <float s = {0.05}, int8 z = {0}> { q = QuantizeLinear(x, s, z)  d =
          DequantizeLinear(q, s, z)  y = AveragePool<kernel_shape=[3,3], pads=[1,1,1,1], count_include_pad=1>(d) }
  - title: A Pad of zeros is fused into it
    when: |
      producer(0) == "Pad" and producer(0).producer(0).has_zero_point and len(producer(0).consumers) == 1
      and producer(0).attr("mode") == "constant" and (not producer(0).given(2) or producer(0).value(2) == [0])
      and max(producer(0).pads) > 0 and producer(0).shape(0)[:2] == shape(0)[:2] and not padded
    examples:
      bad: |
        (float[1,4,6,6] x) => (y) <float s = {0.05}, uint8 z = {128}, int64[8] p = {0, 0, 1, 1, 0, 0, 1, 1}> { q =
          QuantizeLinear(x, s, z)  d = DequantizeLinear(q, s, z)  t = Pad(d, p)  y = AveragePool<kernel_shape=[3,3]>(t) }
      good: |
        (float[1,4,6,6] x) => (y) <float s = {0.05}, uint8 z = {128}, int64[8] p = {0, 0, 1, 1, 0, 0, 1, 1}> { q =
          QuantizeLinear(x, s, z)  d = DequantizeLinear(q, s, z)  t = Pad(d, p)  y = MaxPool<kernel_shape=[3,3]>(t) }
