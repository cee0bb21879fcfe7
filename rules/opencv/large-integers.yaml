id: opencv/large-integers
title: Large integers lose their digits
ops: [Add, Sub, Mul, Div, Mod, Max, ReduceMax, ReduceSum, CumSum]
when: dtype(0) in ["int32", "int64"] and not foldable(0)
severity: note
effect: wrong
why: Before 5.0 every tensor holds float32, and 5.0 narrows int64 to 32 bits.
remedy: If hashes or ids can be that large, reduce them before the model.
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layer_internals.hpp (DataLayer::forward)
cases:
  - title: Integers are held as floats
    versions: <5
    trigger: {values: beyond, limit: 16777216}
    message: "{op} is inexact for integers beyond 2^24"
    examples:
      bad: |
        (int64[1,8] a, int64[1,8] b) => (y) { y = Add(a, b) }
      good: |
        (float[1,8] a, float[1,8] b) => (y) { y = Add(a, b) }
  - title: Integers are held in 32 bits
    versions: ">=5.0,<5.1"
    trigger: {values: beyond, limit: 2147483648}
    message: "{op} wraps around for integers beyond 2^31"
    examples:
      bad: |
        (int64[1,8] a, int64[1,8] b) => (y) { y = Add(a, b) }
      good: |
        (int32[1,8] a, int32[1,8] b) => (y) { y = Add(a, b) }
