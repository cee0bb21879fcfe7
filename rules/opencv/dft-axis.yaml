id: opencv/dft-axis
title: DFT runs along the wrong axis
versions: ">=5"
ops: [DFT]
when: opset >= 20 and rank(0) > 3
effect: wrong
why: >-
  Opset 20 made the axis an input, with the last signal axis as its default. The importer assumes axis 1 where it is
  left out, and 5.0 ignores the input.
remedy: Export at opset 19 or older, where the axis is an attribute.
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/dft_layer.cpp#L234 (DFTLayerImpl::forward)
cases:
  - title: The axis is left out
    when: not given(2)
    examples:
      opset: 20
      bad: |
        (float[1,6,8,1] x) => (y) <int64 a = {1}> { y = DFT(x) }
      good: |
        (float[1,6,8,1] x) => (y) <int64 a = {1}> { y = DFT(x, , a) }
  - title: The axis is not 1
    versions: <5.1
    when: given(2) and value(2)[0] % rank(0) != 1
    examples:
      opset: 20
      bad: |
        (float[1,6,8,1] x) => (y) <int64 a = {2}> { y = DFT(x, , a) }
      good: |
        (float[1,6,8,1] x) => (y) <int64 a = {1}> { y = DFT(x, , a) }
