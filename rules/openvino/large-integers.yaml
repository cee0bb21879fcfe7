id: openvino/large-integers
title: Large integers lose their digits
when: dtype(0) in ["int32", "int64"] and not foldable(0)
severity: note
effect: wrong
why: The CPU plugin narrows int64 to 32 bits, and computes some integer operators in float32.
remedy: If hashes or ids can be that large, reduce them before the model.
source: https://github.com/openvinotoolkit/openvino/blob/2025.4.0/src/plugins/intel_cpu/src/transformations/transformation_pipeline.cpp (get_convert_precisions)
cases:
  - title: The operator is computed in floats
    ops: [Div, Mod, ReduceMax, ReduceSum]
    trigger: {values: beyond, limit: 16777216}
    message: "{op} is inexact for integers beyond 2^24"
    examples:
      bad: |
        (int64[1,8] x) => (y) <int64[1] n = {1000}> { y = Mod(x, n) }
      good: |
        (float[1,8] x) => (y) { y = Neg(x) }
  - title: Integers are held in 32 bits
    ops: [Add, Sub, Mul, Max, CumSum]
    trigger: {values: beyond, limit: 2147483648}
    message: "{op} wraps around for integers beyond 2^31"
    examples:
      bad: |
        (int64[1,8] a, int64[1,8] b) => (y) { y = Add(a, b) }
      good: |
        (int32[1,8] a, int32[1,8] b) => (y) { y = Add(a, b) }
