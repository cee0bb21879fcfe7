id: tensorrt/integer-operand
title: An operator that needs floats has integers
ops: [MatMul, Gemm, PRelu, Pow, TopK, ArgMax, ArgMin, Range]
effect: load
message: "{op} does not take these types"
why: >-
  Matrix products and PRelu take floats only; so do Pow before 10.12, and TopK and ArgMax before 8.5. Range in 8.2 is
  the reverse, and takes integers only.
remedy: Cast around the node.
fix: compute-in-float
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/importerUtils.cpp
cases:
  - title: A matrix product or PRelu
    ops: [MatMul, Gemm, PRelu]
    when: integer(0)
    examples:
      bad: |
        (int32[4,4] x) => (y) { y = MatMul(x, x) }
      good: |
        (float[4,4] x) => (y) { y = MatMul(x, x) }
  - title: Pow
    versions: <10.12
    ops: [Pow]
    when: integer(0) or (integer(1) and before("10.8"))
    examples:
      bad: |
        (int32[4] x) => (y) { y = Pow(x, x) }
      good: |
        (float[4] x) => (y) { y = Pow(x, x) }
  - title: A search
    versions: <8.5
    ops: [TopK, ArgMax, ArgMin]
    when: integer(0)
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
