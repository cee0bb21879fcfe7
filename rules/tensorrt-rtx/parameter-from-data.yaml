id: tensorrt-rtx/parameter-from-data
extends: tensorrt/parameter-from-data
ops: [Squeeze, Unsqueeze, OneHot, ReduceSum, ReduceMean, ReduceMax, ReduceMin, ReduceProd, ReduceL1, ReduceL2,
  ReduceLogSum, ReduceLogSumExp, ReduceSumSquare]
when: given(1) and not foldable(1)
effect: [load, run]
source:
  - https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (reduceTensor)
  - survey
examples:
  bad: |
    (float[2,4,6] x, int64[1] a) => (float[A,B,C] y) { y = ReduceSum(x, a) }
  good: |
    (float[2,4,6] x) => (float[A,B,C] y) <int64[1] a = {1}> { y = ReduceSum(x, a) }
