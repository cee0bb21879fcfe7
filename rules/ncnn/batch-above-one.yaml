id: ncnn/batch-above-one
title: The batch is larger than 1
versions: "<20261020"
when: any(graph_input(i) and batch_first(i) and shape(i)[0] > 1 for i in inputs)
effect: [run, load, crash]
why: This release has no batches. pnnx drops the axis that it takes for one, whatever its size.
remedy: Export for a batch of 1 and run each sample on its own, or use 20261020.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/solve_batch_index.cpp (solve_batch_index)
examples:
  bad: |
    (float[2,4,6,6] x) => (y) <float[4,4,1,1] w> { y = Conv<kernel_shape=[1,1]>(x, w) }
  good: |
    (float[N,4,6,6] x) => (y) <float[4,4,1,1] w> { y = Conv<kernel_shape=[1,1]>(x, w) }
