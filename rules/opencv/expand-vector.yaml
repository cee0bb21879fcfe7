id: opencv/expand-vector
title: Expand takes a vector for a column
versions: ">=4.9,<5"
ops: [Expand]
when: column(0) and not const(0) and (held_as(0) != "vector" or out_rank > 1)
effect: [run, wrong, load, crash]
why: A 4.x Mat has at least two axes, so a vector of n is n by 1, and lines up with the wrong axis of the shape.
remedy: Reshape the vector to the rank of the result first.
fix: [align-ranks, expand-by-arithmetic]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/expand_layer.cpp#L46 (ExpandLayerImpl::getMemoryShapes)
examples:
  bad: |
    (float[5] x) => (y) <int64[2] s = {3,5}> { y = Expand(x, s) }
  good: |
    (float[1,5] x) => (y) <int64[2] s = {3,5}> { y = Expand(x, s) }
