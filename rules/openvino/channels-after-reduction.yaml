id: openvino/channels-after-reduction
title: Constants for each channel are applied along the wrong axis after a reduction of three axes
ops: [Add, BatchNormalization, Div, Mul, PRelu, Sub]
when: |
  any(
    (producer(i).reduces_around_channels or (
      producer(i) in ["Identity", "Relu"] and len(producer(i).consumers) == 1 and producer(i).producer(0).reduces_around_channels))
    and (op == "BatchNormalization" or scales_channels(1 - i))
    for i in ([0] if op in ["BatchNormalization", "PRelu"] else [0, 1]))
effect: wrong
message: "{op} takes the wrong constant for each channel of the reduction before it"
why: >-
  The CPU plugin fuses the node into the reduction before it, which finds the channels only in a tensor of four or five
  axes. Pooling a sequence over time and then normalising it is hit, from 2024.2 only with a batch above 1.
remedy: Add a fourth axis before the reduction.
fix: keep-operand-whole
source: https://github.com/openvinotoolkit/openvino/blob/master/src/plugins/intel_cpu/src/nodes/reduce.cpp (Reduce::setPostOps)
examples:
  bad: |
    (float[2,5,6] x) => (y) <float[5] g, float[5] b> { m = GlobalAveragePool(x)  y = BatchNormalization(m, g, b, b, g) }
  good: |
    (float[2,5,6,1] x) => (y) <float[5] g, float[5] b> { m = GlobalAveragePool(x)  y = BatchNormalization(m, g, b, b, g) }
