id: tensorrt-rtx/maxpool-indices
title: MaxPool has an indices output
ops: [MaxPool]
when: n_out > 1
effect: load
why: Listing the output is enough to fail, even if nothing reads it.
remedy: Export without return_indices.
fix: drop-unused-outputs
source: survey
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y, i = MaxPool<kernel_shape=[2,2]>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = MaxPool<kernel_shape=[2,2]>(x) }
