id: tensorrt-rtx/parameter-from-data
title: A parameter is only known at run time
ops: [Squeeze, Unsqueeze, OneHot, STFT, ReduceSum, ReduceMean, ReduceMax, ReduceMin, ReduceProd, ReduceL1, ReduceL2,
  ReduceLogSum, ReduceLogSumExp, ReduceSumSquare]
when: given(1) and not foldable(1)
effect: load
message: A parameter of {op} is only known at run time
why: Axes and depths must follow from constants and fixed shapes, since they decide the rank or a size of the result.
remedy: Export the value as a constant.
source: survey
examples:
  bad: |
    (float[2,4,6] x, int64[1] a) => (float[A,B,C] y) { y = ReduceSum(x, a) }
  good: |
    (float[2,4,6] x) => (float[A,B,C] y) <int64[1] a = {1}> { y = ReduceSum(x, a) }
