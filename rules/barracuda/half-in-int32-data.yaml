id: barracuda/half-in-int32-data
title: Half-precision constants are read as their bit patterns
versions: ">=2"
scope: model
when: "\"float16:int32_data\" in storage or \"bfloat16:int32_data\" in storage"
effect: wrong
why: Values in int32_data are taken for integers, whatever the declared type.
remedy: Export in float32, or store the tensors as raw_data.
fix: [store-raw, widen-floats]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXTensor.cs
examples:
  bad: |
    <ir_version: 8, opset_import: ["": 13]>
    g (float16[2] x) => (float16[2] y) <float16[2] w = {15360, 15360}> { y = Add(x, w) }
  good: |
    (float16[2] x) => (y) <float16[2] w> { y = Add(x, w) }
