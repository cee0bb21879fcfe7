id: ncnn/reduce-max-several-axes
title: A maximum or minimum is taken over several axes
ops: [ReduceMax, ReduceMin]
when: len(axes) > 1
effect: load
says: not exists or registered
why: pnnx maps the node to torch.max, which takes one axis or all.
remedy: Reduce one axis at a time, or pool.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/torch_max.cpp
examples:
  bad: |
    (float[1,4,5,6] x) => (y) { y = ReduceMax<axes=[2,3]>(x) }
  good: |
    (float[1,4,5,6] x) => (y) { y = ReduceMax<axes=[2]>(x) }
