id: tensorrt-rtx/parameter-not-constant
extends: tensorrt/parameter-not-constant
ops: [ReduceSum, ReduceLogSum, ReduceMean, ReduceMax, ReduceMin, ReduceProd, ReduceL1, ReduceL2, ReduceLogSumExp,
  ReduceSumSquare, STFT]
when: >-
  any(computed(i) for i in [1, 2, 3]) if op == "STFT"
  else foldable(1) and computed(1) and (before("1.5") or not is_copied_constant(1))
message: A parameter of {op} is computed, and must be a constant
why: >-
  The parser reads these inputs while importing, and counts only initializers and Constant nodes. For the axes of a
  reduction, 1.7 also looks through Identity and Cast.
cases: []
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (reduceTensor)
examples:
  bad: |
    (float[4,6] x) => (y) <int64 a = {1}, int64[1] flat = {-1}> {
      b = Reshape(a, flat)
      y = ReduceSum(x, b)
    }
  good: |
    (float[4,6] x) => (y) <int64[1] a = {1}> { y = ReduceSum(x, a) }
