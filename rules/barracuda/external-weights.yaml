id: barracuda/external-weights
title: The weights are in a separate file
versions: ">=1"
scope: storage
when: external_tensors > 0
effect: load
why: The importer never opens another file.
remedy: Save the model as one file.
fix: embed-weights
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXTensor.cs
examples:
  external_weights: true
  bad: |
    (float[4,6] x) => (y) <float[4,6] c> { y = Add(x, c) }
  good: |
    (float[4,6] x) => (y) <float c> { y = Add(x, c) }
