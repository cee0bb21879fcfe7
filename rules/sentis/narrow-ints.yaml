id: sentis/narrow-ints
title: Integers do not have the width of their type
ops: [BitwiseNot, Add, Sub, Mul, Neg, Cast]
effect: wrong
severity: warning
message: >-
  {op} computes in int32, where the model has {out_dtype}
why: >-
  Every integer is an int32. Results do not wrap at 8 or 16 bits, no type is unsigned, and constants beyond 32 bits
  saturate. This follows from the code and has not been observed.
remedy: Compute in int32, and wrap with Mod where that is meant.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/BurstJobsCastTensor.cs
cases:
  - title: BitwiseNot of an unsigned type
    ops: [BitwiseNot]
    when: |
      "uint" in dtype(0)
    examples:
      opset: 18
      bad: |
        (uint8[4] x) => (y) { y = BitwiseNot(x) }
      good: |
        (int32[4] x) => (y) { y = BitwiseNot(x) }
  - title: A result that may wrap at 8 or 16 bits
    when: |
      out_dtype in ["int8", "uint8", "int16", "uint16"]
      and (op != "Cast" or dtype(0) in ["int32", "int64"] and producer(0) != "Clip")
    examples:
      opset: 14
      bad: |
        (uint8[4] x) => (y) { y = Add(x, x) }
      good: |
        (int32[4] x) => (y) { y = Add(x, x) }
  - title: A constant beyond 32 bits
    ops: [Add, Sub, Mul]
    when: |
      dtype(0) == "int64"
      and any(literal(i) and size(i) <= 64 and any(abs(v) > 2147483648 for v in value(i)) for i in inputs)
    examples:
      bad: |
        (int64[4] x) => (y) <int64 c = {5000000000}> { y = Add(x, c) }
      good: |
        (int64[4] x) => (y) <int64 c = {5}> { y = Add(x, c) }
