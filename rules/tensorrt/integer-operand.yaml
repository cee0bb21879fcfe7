id: tensorrt/integer-operand
title: An operator that needs floats has integers
ops: [MatMul, Gemm, PRelu, Pow, TopK, ArgMax, ArgMin, Range]
when: |
  (integer(0) and before("10.12")) or (integer(1) and before("10.8")) if op == "Pow"
  else integer(0) and before("8.5") if op in ["TopK", "ArgMax", "ArgMin"]
  else floating(0) and not all_const and before("8.4") if op == "Range"
  else integer(0)
effect: load
message: "{op} does not take these types"
why: >-
  Matrix products and PRelu take floats only; so do Pow before 10.12, and TopK and ArgMax before 8.5. Range in 8.2 is
  the reverse, and takes integers only.
remedy: Cast around the node.
fix: compute-in-float
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/importerUtils.cpp
examples:
  bad: |
    (int32[4,4] x) => (y) { y = MatMul(x, x) }
  good: |
    (float[4,4] x) => (y) { y = MatMul(x, x) }
