id: tensorrt-rtx/unsupported-operator
title: TensorRT-RTX lacks an operator
category: missing-operator
when: not supported(op) and not supported(op_type) and not calls_function and (standard or not has_plugins)
effect: load
message: TensorRT-RTX has no {op}
why: >-
  The parser has no importer for it, or needs a plugin that this product does not ship, as for NonZero and RoiAlign.
  Its own message can be as short as `false`.
remedy: Express the step with other operators, move it out of the model, or write a plugin.
fix: [drop-unused-outputs, fold-constants, decompose, dequantize]
source: survey
examples:
  bad: |
    (float[3,3] x) => (y) { y = Det(x) }
  good: |
    (float[3,3] x) => (y) { y = Relu(x) }
