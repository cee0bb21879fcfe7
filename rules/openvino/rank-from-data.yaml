id: openvino/rank-from-data
title: A rank depends on values
ops: [Unsqueeze]
when: given(1) and not foldable(1)
effect: load
says: dynamic rank
why: The CPU plugin needs the rank of each tensor when it compiles, and does not work it out from the number of axes.
remedy: Make the axes a constant.
source: survey
examples:
  bad: |
    (float[3,4] x, int64[1] a) => (float[?,?,?] y) { y = Unsqueeze(x, a) }
  good: |
    (float[3,4] x) => (y) <int64[1] a = {1}> { y = Unsqueeze(x, a) }
