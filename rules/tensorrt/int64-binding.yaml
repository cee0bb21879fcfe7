id: tensorrt/int64-binding
title: int64 inputs and outputs stay 64-bit
versions: ">=10"
scope: model
when: any(dtype_of(name) == "int64" for name in model_inputs + model_outputs)
effect: usage
severity: note
why: TensorRT 8 narrowed them, so code carried over from it binds int32 buffers and reads garbage.
remedy: Size each buffer from the type that the engine reports.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/ModelImporter.cpp
examples:
  bad: |
    (int64[4] x) => (y) { y = Cast<to=1>(x) }
  good: |
    (int32[4] x) => (y) { y = Cast<to=1>(x) }
