id: tensorrt/cast-type
title: Cast makes a type that TensorRT lacks
ops: [Cast]
when: >-
  refuses_type(out_dtype) or (since("8.5") and before("8.6") and ((dtype(0) == "uint8" and "float" not in out_dtype)
  or (out_dtype == "uint8" and not floating(0))))
effect: load
message: TensorRT cannot cast {dtype(0)} to {out_dtype}
why: Cast makes only the types that an input may have. In 8.5 uint8 converts to and from floats alone.
remedy: Cast to int32 or float32.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/importerUtils.cpp
examples:
  bad: |
    (float[4,6] x) => (y) { y = Cast<to=5>(x) }
  good: |
    (float[4,6] x) => (y) { y = Cast<to=6>(x) }
