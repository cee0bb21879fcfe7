id: opencv/reshape-of-scalar
title: A scalar input is reshaped
versions: <5
ops: [Reshape, Unsqueeze]
when: rank(0) == 0 and held_as(0) == "input"
effect: load
why: While the model loads, a scalar input and what is computed from it have no axes, and the layer needs at least one.
remedy: Declare the input with the shape [1].
fix: expand-scalar
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/reshape_layer.cpp#L72 (computeShapeByReshapeMask)
examples:
  bad: |
    (float x) => (y) <int64[2] s = {1,1}> { y = Reshape(x, s) }
  good: |
    (float[1] x) => (y) <int64[2] s = {1,1}> { y = Reshape(x, s) }
