id: opencv/reduce-three-axes
title: A reduction runs over three or more axes, and keeps others
versions: ">=4.8,<5.1"
ops: [ReduceMean, ReduceSum, ReduceMax, ReduceMin, ReduceProd, ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp,
  ReduceSumSquare]
when: |
  known(axes) and 2 < len(axes) < rank(0) and prod([shape(0)[k] for k in sorted(positive_axes)[:-2]]) > 2
  and (before("5") or min(positive_axes) < rank(0) - len(axes))
effect: wrong
why: >-
  When the layer steps to the next position of an outer axis, it always returns to the second. Group normalisation as
  Keras exports it is hit.
remedy: Reduce over two axes at a time.
fix: [reduce-in-steps, decompose]
source: https://github.com/opencv/opencv/blob/4.14.0/modules/dnn/src/layers/reduce_layer.cpp#L359
examples:
  bad: |
    (float[1,8,8,2,4] x) => (y) { y = ReduceMean<axes=[1,2,4]>(x) }
  good: |
    (float[1,8,8,2,4] x) => (y) { y = ReduceMean<axes=[2,4]>(x) }
