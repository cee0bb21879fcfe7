id: tensorrt-rtx/rank-above-8
title: A tensor has more than 8 axes
when: n_out > 0 and known(out_rank) and out_rank > 8
effect: load
why: TensorRT holds at most 8 dimensions.
remedy: Merge axes that stay next to each other.
source: survey
examples:
  bad: |
    (float[1,1,1,1,1,2,2,2] x) => (y) <int64[1] a = {0}> { y = Unsqueeze(x, a) }
  good: |
    (float[1,1,1,1,1,2,2] x) => (y) <int64[1] a = {0}> { y = Unsqueeze(x, a) }
