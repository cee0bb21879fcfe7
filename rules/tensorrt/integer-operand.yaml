id: tensorrt/integer-operand
title: An operator that needs floats has integers
ops: [MatMul, Gemm, PRelu, Pow, TopK, ArgMax, ArgMin, Range, Relu, Erf, Sign, ReduceL2, ReduceLogSum, ReduceLogSumExp,
  Einsum, Resize, Upsample]
effect: load
message: "{op} does not take these types"
why: >-
  Matrix products, activations, Erf and the reductions that need a root or a logarithm take floats only. So do Pow
  before 10.12, Sign before 10.0, TopK and ArgMax before 8.6, and Resize before 8.5. Range in 8.2 is the reverse, and
  takes integers only.
remedy: Cast around the node.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/importerUtils.cpp
cases:
  - title: A matrix product or PRelu
    ops: [MatMul, Gemm, PRelu]
    when: integer(0)
    fix: compute-in-float
    examples:
      bad: |
        (int32[4,4] x) => (y) { y = MatMul(x, x) }
      good: |
        (float[4,4] x) => (y) { y = MatMul(x, x) }
  - title: Pow
    versions: <10.12
    ops: [Pow]
    when: integer(0) or (integer(1) and before("10.8"))
    fix: compute-in-float
    examples:
      bad: |
        (int32[4] x) => (y) { y = Pow(x, x) }
      good: |
        (float[4] x) => (y) { y = Pow(x, x) }
  - title: A search
    versions: <8.6
    ops: [TopK, ArgMax, ArgMin]
    when: integer(0)
    fix: search-in-float
    source:
      - https://github.com/onnx/onnx-tensorrt/blob/8.5-GA/onnx2trt_utils.cpp (argMinMaxHelper)
      - https://github.com/onnx/onnx-tensorrt/issues/918
    examples:
      bad: |
        (int32[4,6] x) => (y) { y = ArgMax(x) }
      good: |
        (float[4,6] x) => (y) { y = ArgMax(x) }
  - title: Range of floats
    versions: <8.4
    ops: [Range]
    when: floating(0) and not all_const
    examples:
      bad: |
        (float x) => (float[N] y) <float b = {9}, float d = {1}> { y = Range(x, b, d) }
      good: |
        (int32 x) => (int32[N] y) <int32 b = {9}, int32 d = {1}> { y = Range(x, b, d) }
  - title: Relu
    ops: [Relu]
    when: dtype(0) in ["int32", "int64"]
    fix: relu-to-max
    source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (activationHelper)
    examples:
      opset: 14
      bad: |
        (int32[4] x) => (y) { y = Relu(x) }
      good: |
        (float[4] x) => (y) { y = Relu(x) }
  - title: A function of floats, or Sign before 10.0
    ops: [Erf, Sign, ReduceL2, ReduceLogSum, ReduceLogSumExp]
    when: dtype(0) in ["int32", "int64"] and (op != "Sign" or before("10"))
    source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (unaryHelper)
    examples:
      bad: |
        (int32[4,4] x) => (y) { y = ReduceL2(x) }
      good: |
        (float[4,4] x) => (y) { y = ReduceL2(x) }
  - title: Einsum
    unverified: <10.15
    ops: [Einsum]
    when: dtype(0) in ["int32", "int64"]
    source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Einsum)
    examples:
      bad: |
        (int32[4,4] x) => (y) { y = Einsum<equation="ij,jk->ik">(x, x) }
      good: |
        (float[4,4] x) => (y) { y = Einsum<equation="ij,jk->ik">(x, x) }
  - title: Resize, before 8.5
    versions: <8.5
    ops: [Resize, Upsample]
    when: dtype(0) in ["int32", "int64"]
    fix: resize-to-gather
    source: https://github.com/onnx/onnx-tensorrt/blob/8.4-GA/builtin_op_importers.cpp (Resize)
    examples:
      bad: |
        (int32[1,1,4,4] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize(x, , s) }
      good: |
        (float[1,1,4,4] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize(x, , s) }
