id: onnxruntime/opset-too-new
title: The opset is newer than the runtime
scope: model
effect: load
says: Current official support for domain
why: >-
  ONNX Runtime refuses an opset that had not been released when it was built, even if every operator in the model is
  unchanged since an older one.
remedy: Export at opset {highest_opset} or below, or update ONNX Runtime.
fix: lower-opset
source: https://github.com/microsoft/onnxruntime/blob/v1.16.3/onnxruntime/core/graph/model_load_utils.h
cases:
  - title: The default domain
    when: opset > highest_opset
    message: The model has opset {opset}, and this ONNX Runtime reads up to {highest_opset}
    examples:
      bad: |
        <ir_version: 9, opset_import: ["": 20]>
        g (float[4] x) => (float[4] y) { y = Relu(x) }
      good: |
        <ir_version: 9, opset_import: ["": 19]>
        g (float[4] x) => (float[4] y) { y = Relu(x) }
  - title: The domain ai.onnx.ml
    when: opset_of("ai.onnx.ml") > highest_ml_opset
    message: The model has opset {opset_of("ai.onnx.ml")} of ai.onnx.ml, and this ONNX Runtime reads up to {highest_ml_opset}
    remedy: 'Convert with `target_opset` at {highest_ml_opset} or below for "ai.onnx.ml", or update ONNX Runtime.'
    examples:
      bad: |
        <ir_version: 9, opset_import: ["": 18, "ai.onnx.ml": 4]>
        g (float[1,4] x) => (float[1,4] y) { y = ai.onnx.ml.Binarizer(x) }
      good: |
        <ir_version: 9, opset_import: ["": 18, "ai.onnx.ml": 3]>
        g (float[1,4] x) => (float[1,4] y) { y = ai.onnx.ml.Binarizer(x) }
