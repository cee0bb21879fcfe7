id: tensorrt/input-type
title: An input has a type that TensorRT lacks
scope: model
when: any(refuses_type(dtype_of(name)) for name in model_inputs)
effect: load
why: Inputs may be float, int8, int32, int64 or bool. uint8 came in 8.5, and bfloat16 and the 8-bit floats in 10.0.
remedy: Export with a float32 or int32 input.
fix: float-inputs
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/importerUtils.cpp
examples:
  bad: |
    (int16[4] x) => (y) { y = Cast<to=1>(x) }
  good: |
    (int32[4] x) => (y) { y = Cast<to=1>(x) }
