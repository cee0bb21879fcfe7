id: tensorrt/unsupported-operator
title: TensorRT lacks an operator of the standard
category: missing-operator
when: standard and not supported(op_type)
effect: load
message: TensorRT has no {op}
why: >-
  The parser has no importer for the operator. It then looks for a plugin of that name, so the error speaks of a
  missing plugin, or says only `false`.
remedy: Express the step with other operators, move it out of the model, or write a plugin.
fix: [fold-constants, decompose]
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
examples:
  bad: |
    (float[3,3] x) => (y) { y = Det(x) }
  good: |
    (float[3,3] x) => (y) { y = Relu(x) }
