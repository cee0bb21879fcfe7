id: opencv/gather-by-range
title: The indices of a Gather come from a Range
versions: ">=4.10,<5"
ops: [Gather]
when: not const(0) and const(1) and from_range(1) and size(1) > 1
effect: run
why: The importer folds Range into a row, and Gather sizes its result by the first axis of the indices, which is then 1.
remedy: Export with constant folding, or store the indices.
fix: fold-constants
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/gather_layer.cpp#L100 (GatherLayerImpl::forward)
examples:
  bad: |
    (float[4,6] x) => (y) <int64 first = {1}, int64 end = {4}, int64 step = {1}> {
      i = Range(first, end, step)
      y = Gather<axis=1>(x, i)
    }
  good: |
    (float[4,6] x) => (y) <int64[3] i = {1,2,3}> { y = Gather<axis=1>(x, i) }
