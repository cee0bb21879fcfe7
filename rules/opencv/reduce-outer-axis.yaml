id: opencv/reduce-outer-axis
title: A reduction is followed by three more axes
versions: ">=4.8,<4.10"
ops: [ReduceMean, ReduceSum, ReduceMax, ReduceMin, ReduceProd, ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp,
  ReduceSumSquare]
when: >-
  axes != [] and size(0) > prod(out_shape) and len([d for d in shape(0)[max(positive_axes) + 1:] if d > 1]) > 2 or
  (axes != [] and rank(0) == 5 and positive_axes == [2] and shape(0)[0] > 1)
effect: wrong
why: The layer steps wrongly through more than two kept axes.
remedy: Merge those axes first.
fix: reduce-to-matmul
source: https://github.com/opencv/opencv/blob/4.8.1/modules/dnn/src/layers/reduce_layer.cpp#L385 (ReduceInvoker)
examples:
  bad: |
    (float[1,2,3,4,6] x) => (y) { y = ReduceMean<axes=[1]>(x) }
  good: |
    (float[2,4,6] x) => (y) { y = ReduceMean<axes=[1]>(x) }
