id: opencv/last-operand-stays
title: Max, Min, Sum or Mean reads only the first plane of its last operand
versions: ">=4.7,<4.11"
ops: [Max, Min, Sum, Mean]
when: |
  n_in > 1 and out_rank > 2
  and any(n_in - 1 in varying_along(k) for k in merged_axes[:-1 if out_shape[-1] == 1 else -2])
effect: wrong
why: >-
  The loop over planes advances every pointer but the last. That shows when broadcasting leaves three or more axes that
  cannot be merged, as when a bound for each channel comes first and the batch is above 1. A last axis of length
  1 counts as one of the three.
remedy: Put the smaller operand last, or repeat it to the shape of the other.
fix: full-broadcast
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/nary_eltwise_layers.cpp#L444 (NaryEltwiseLayerImpl::nary_forward_impl)
examples:
  bad: |
    (float[1,5,1] c, float[4,5,3] x) => (y) { y = Max(c, x) }
  good: |
    (float[1,5,1] c, float[4,5,3] x) => (y) { y = Max(x, c) }
