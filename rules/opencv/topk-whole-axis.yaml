id: opencv/topk-whole-axis
title: TopK asks for the whole axis
versions: ">=4.11,<4.14"
ops: [TopK]
when: out_shape == shape(0)
effect: load
why: The layer requires k to be less than the length of the axis.
remedy: Append one very negative element first.
fix: lengthen-topk
source: https://github.com/opencv/opencv/issues/28445
examples:
  bad: |
    (float[4,6] x) => (y, z) <int64[1] k = {6}> { y, z = TopK(x, k) }
  good: |
    (float[4,6] x) => (y, z) <int64[1] k = {5}> { y, z = TopK(x, k) }
