id: opencv/expand-one-element
title: Expand of a constant of shape [1] reads past it
versions: ">=4.9,<5"
ops: [Expand]
when: literal(0) and shape(0) == [1] and const(1) and out_shape[-1] > 1
even_if_folded: true
effect: [wrong, crash]
why: The layer takes a constant vector to be as long as the last axis of the result, and copies that many elements.
remedy: Expand a scalar, or store the result.
fix: fold-constants
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/expand_layer.cpp (ExpandLayerImpl::forward)
examples:
  bad: |
    (float[4,6] x) => (y) <float[1] c = {2}, int64[2] s = {4,6}> {
      e = Expand(c, s)
      y = Mul(x, e)
    }
  good: |
    (float[4,6] x) => (y) <float c = {2}, int64[2] s = {4,6}> {
      e = Expand(c, s)
      y = Mul(x, e)
    }
