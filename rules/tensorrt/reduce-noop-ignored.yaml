id: tensorrt/reduce-noop-ignored
title: A reduction ignores noop_with_empty_axes
versions: <10
ops: [ReduceSum, ReduceMean, ReduceMax, ReduceMin, ReduceProd, ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp,
  ReduceSumSquare]
when: attr("noop_with_empty_axes", 0) == 1 and not given(1) and size(0) != 1
effect: wrong
why: The attribute is not read, so a node that should reduce no axis reduces them all.
remedy: Remove the reduction.
source: https://github.com/onnx/onnx-tensorrt/blob/8.6-GA/onnx2trt_utils.cpp (reduceTensor)
examples:
  bad: |
    (float[4,6] x) => (y) { y = ReduceSum<noop_with_empty_axes=1>(x) }
  good: |
    (float[4,6] x) => (y) { y = ReduceSum(x) }
