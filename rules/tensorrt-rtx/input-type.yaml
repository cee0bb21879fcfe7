id: tensorrt-rtx/input-type
title: An input has a type that TensorRT lacks
scope: model
when: any(dtype_of(name) in wide_types for name in model_inputs)
effect: load
says: convertDtype
why: Inputs may be float, int8, uint8, int32, int64 or bool.
remedy: Export with a float32 or int32 input.
fix: float-inputs
source: survey
examples:
  bad: |
    (int16[4] x) => (y) { y = Cast<to=1>(x) }
  good: |
    (int32[4] x) => (y) { y = Cast<to=1>(x) }
