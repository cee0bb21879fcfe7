id: tensorrt/int64-narrowed
title: int64 inputs and outputs become int32
versions: <10
scope: model
when: any(dtype_of(name) == "int64" for name in model_inputs + model_outputs)
effect: usage
why: TensorRT 8 has no 64-bit integers. Constants beyond 32 bits saturate, which does no harm to the bounds of Slice.
remedy: Bind int32 buffers. From 10.0 they must be int64 again.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/importerUtils.cpp
examples:
  bad: |
    (int64[4] x) => (y) { y = Cast<to=1>(x) }
  good: |
    (int32[4] x) => (y) { y = Cast<to=1>(x) }
