id: barracuda/half-in-int32-data
title: Half-precision constants are read as their bit patterns
versions: ">=2"
scope: model
when: "\"float16:int32_data\" in storage or \"bfloat16:int32_data\" in storage"
effect: wrong
severity: warning
why: >-
  Values in int32_data are taken for integers, whatever the declared type. This follows from the code and has not been
  observed.
remedy: Export in float32, or store the tensors as raw_data.
fix: widen-floats
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXTensor.cs
