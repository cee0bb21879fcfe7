id: tensorrt/parameter-not-constant
title: A parameter is computed, and must be a constant
ops: [ReduceSum, ReduceLogSum, ReduceMean, ReduceMax, ReduceMin, ReduceProd, ReduceL1, ReduceL2, ReduceLogSumExp,
  ReduceSumSquare, Squeeze, Pad, CumSum, TopK, Conv, ConvTranspose, Resize, Upsample, InstanceNormalization,
  NonMaxSuppression, STFT, Unsqueeze, Slice, Split]
when: any(computed(i) for i in must_be_constant)
effect: load
message: Input {[i for i in must_be_constant if computed(i)][0]} of {op} must be a constant
why: >-
  The parser reads these inputs while importing, and counts only initializers and Constant nodes: an Identity or a
  Cast in between is enough to fail. The list shrinks from version to version.
remedy: Export the value as a constant.
fix: fold-constants
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
cases:
  - title: Axes of a reduction that follow from constants
    when: op[:6] == "Reduce" and foldable(1) and not sized(1)
    unverified: ">=10.16"
    source: https://github.com/NVIDIA/TensorRT/issues/4393
    examples:
      bad: |
        (float[2,4,6] x) => (y) <int64[1] a = {1}> {
          b = Identity(a)
          y = ReduceSum(x, b)
        }
      good: |
        (float[2,4,6] x) => (y) <int64[1] a = {1}> { y = ReduceSum(x, a) }
  - title: Any other parameter
    examples:
      bad: |
        (float[2,4,6] x) => (y) <int64 a = {1}> {
          b = Identity(a)
          y = CumSum(x, b)
        }
      good: |
        (float[2,4,6] x) => (y) <int64 a = {1}> { y = CumSum(x, a) }
