id: openvino/group-convolution-fusion
title: Convolutions of the parts of a Split are mistaken for one with groups
ops: [Concat]
when: |
  n_in > 1 and all(producer(i).convolves_a_part for i in inputs) and all(
    producer(i).producer(0) == producer(0).producer(0) and producer(i).shape(1) == producer(0).shape(1)
    and all(producer(i).attr(name, []) == producer(0).attr(name, []) for name in ["dilations", "pads", "strides"])
    for i in inputs)
  and (axis != 1 or [producer(i).slot(0) for i in inputs] != range(producer(0).producer(0).n_out))
effect: [wrong, load]
why: >-
  ConvolutionToGroupConvolutionFusion takes the Concat to join the channels, and each part once and in order, without
  checking either.
remedy: Give the convolutions a bias.
fix: keep-operand-whole
source: survey
examples:
  bad: |
    (float[1,4,6,6] x) => (y) <float[3,2,3,3] v, float[3,2,3,3] w> { a, b = Split<axis=1>(x)  c = Conv(a, v)  d =
      Conv(b, w)  y = Concat<axis=1>(d, c) }
  good: |
    (float[1,4,6,6] x) => (y) <float[3,2,3,3] v, float[3,2,3,3] w, float[3] k> { a, b = Split<axis=1>(x)  c =
      Conv(a, v, k)  d = Conv(b, w, k)  y = Concat<axis=1>(d, c) }
