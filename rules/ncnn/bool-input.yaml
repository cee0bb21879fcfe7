id: ncnn/bool-input
title: An input is boolean
scope: model
when: any(dtype_of(name) == "bool" for name in model_inputs)
effect: [load, crash]
says: unsupported tensor elem data type
why: pnnx's inputshape has no such type, and neither has ncnn.
remedy: Take the input as float32.
fix: float-inputs
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/load_onnx.cpp
examples:
  bad: |
    (bool[1,6] x) => (y) { y = Cast<to=1>(x) }
  good: |
    (float[1,4,6] x) => (y) { y = Relu(x) }
