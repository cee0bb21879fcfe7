id: opencv/maxpool-indices
title: The indices of MaxPool are not those of the standard
ops: [MaxPool]
when: >-
  used(1) and (any(c != "MaxUnpool" for c in consumers(1)) or graph_output(1)) and (attr("storage_order") == 1 and
  before("5.1") or (prod(shape(0)[:2]) > 1 and before("5")) or rank(0) != 4)
effect: wrong
why: 4.x counts within each plane, which suits only its own MaxUnpool. 5.x gives indices in 2-D only.
remedy: Do without the indices.
source: survey
examples:
  bad: |
    (float[1,4,8] x) => (y, z) { y, z = MaxPool<kernel_shape=[2]>(x) }
  good: |
    (float[1,4,8] x) => (y) { y = MaxPool<kernel_shape=[2]>(x) }
