id: opencv/reduce-every-axis
title: A reduction names every axis
versions: ">=4.8,<5"
ops: [ReduceMean, ReduceSum, ReduceMax, ReduceMin, ReduceProd, ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp,
  ReduceSumSquare]
when: known(axes) and rank(0) > 1 and len(axes) == rank(0) and size(0) > 1
effect: crash
why: The layer looks up the last axis that is kept, and there is none. It takes another path when no axes are named.
remedy: Leave the axes out, as in x.mean().
fix: reduce-without-axes
source: https://github.com/opencv/opencv/blob/4.14.0/modules/dnn/src/layers/reduce_layer.cpp#L375
examples:
  bad: |
    (float[4,6] x) => (y) { y = ReduceMean<axes=[0,1]>(x) }
  good: |
    (float[4,6] x) => (y) { y = ReduceMean(x) }
