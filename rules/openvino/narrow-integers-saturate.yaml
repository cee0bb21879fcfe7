id: openvino/narrow-integers-saturate
title: Arithmetic on 8-bit integers saturates
ops: [Add, Sub, Mul]
when: dtype(0) in ["int8", "uint8"] and not all_foldable
severity: warning
effect: wrong
message: "{op} stops at the limits of {dtype(0)}, where ONNX Runtime and NumPy wrap around"
why: A result that does not fit the type comes out as the nearest value that does.
remedy: If the result can leave the type's range, cast to int32 first.
source: survey
examples:
  opset: 14
  bad: |
    (int8[4,64] x) => (y) <int8 c = {100}> { y = Mul(x, c) }
  good: |
    (int32[4,64] x) => (y) <int32 c = {100}> { y = Mul(x, c) }
