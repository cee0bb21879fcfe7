id: tensorrt-rtx/cast-type
title: Cast makes a type that TensorRT lacks
ops: [Cast]
when: out_dtype in wide_types or "float8" in out_dtype
effect: load
message: TensorRT-RTX cannot cast {dtype(0)} to {out_dtype}
why: Cast makes only the types that an input may have. 8-bit floats come from QuantizeLinear alone.
remedy: Cast to int32 or float32.
source: survey
examples:
  bad: |
    (float[4,6] x) => (y) { y = Cast<to=5>(x) }
  good: |
    (float[4,6] x) => (y) { y = Cast<to=6>(x) }
