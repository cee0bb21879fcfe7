id: opencv/reduce-unit-axis
title: A norm over an axis of length 1 returns its input
versions: ">=4.8,<5"
ops: [ReduceL1, ReduceL2, ReduceSumSquare, ReduceLogSum]
when: known(axes) and axes != [] and all(shape(0)[k] == 1 for k in positive_axes)
effect: wrong
why: With nothing to combine, the layer copies its input, and skips the absolute value, the square or the logarithm.
remedy: Apply Abs, the square or Log first, and reduce with ReduceSum.
fix: decompose
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/reduce_layer.cpp#L81 (ReduceLayerImpl::finalize)
examples:
  bad: |
    (float[6,1,3] x) => (y) { y = ReduceL2<axes=[1]>(x) }
  good: |
    (float[6,2,3] x) => (y) { y = ReduceL2<axes=[1]>(x) }
