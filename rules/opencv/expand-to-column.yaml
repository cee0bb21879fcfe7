id: opencv/expand-to-column
title: The result of Expand ends in an axis of length 1
versions: ">=4.9,<5"
ops: [Expand]
when: out_rank > 1 and out_shape[-1] == 1 and prod(out_shape) > size(0) and not (literal(0) and rank(0) == 1)
even_if_folded: true
effect: [run, load]
says: dst_dp == 1
why: The layer calls cv::broadcast, whose check of the last step fails on an axis of length 1.
remedy: Multiply by a tensor of ones.
fix: [fold-constants, expand-by-arithmetic, tile-to-concat]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/expand_layer.cpp#L140 (ExpandLayerImpl::forward)
examples:
  bad: |
    (float[1,3,1] x) => (y) <int64[3] s = {2,3,1}> { y = Expand(x, s) }
  good: |
    (float[1,3,2] x) => (y) <int64[3] s = {2,3,2}> { y = Expand(x, s) }
