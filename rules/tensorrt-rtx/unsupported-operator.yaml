id: tensorrt-rtx/unsupported-operator
extends: tensorrt/unsupported-operator
title: TensorRT-RTX lacks an operator
when: not supported(op) and not supported(op_type) and not calls_function and (standard or not has_plugins)
message: TensorRT-RTX has no {op}
why: >-
  The parser has no importer for it, or needs a plugin that this product does not ship, as for NonZero and RoiAlign.
  Its own message can be as short as `false`.
fix: [drop-unused-outputs, fold-constants, decompose, dequantize]
source:
  - https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpCheckers.cpp (FallbackPluginImporter)
  - survey
