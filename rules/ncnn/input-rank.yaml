id: ncnn/input-rank
title: An input has more axes than a blob
scope: model
when: >-
  any(rank_of(name) > 5 or rank_of(name) == 5 and not any(each in model_ops for each in batch_layers)
  for name in model_inputs)
effect: [run, load, crash]
why: A blob has four axes. A fifth is possible only as the batch, and no layer here makes pnnx take one for that.
remedy: Merge two axes of the input, and split them inside the model only if need be.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/solve_batch_index.cpp (solve_batch_index)
examples:
  bad: |
    (float[2,3,2,4,4] x) => (y) { y = Relu(x) }
  good: |
    (float[2,3,4,4] x) => (y) { y = Relu(x) }
