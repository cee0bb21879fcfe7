id: onnxruntime/ir-version-too-new
title: The IR version is newer than the runtime
scope: model
when: ir_version > highest_ir
effect: load
says: Unsupported model IR version
message: The model has IR version {ir_version}, and this ONNX Runtime reads up to {highest_ir}
why: >-
  ONNX Runtime refuses a file whose IR version is above that of the onnx that it was built with, whatever the file
  holds. PyTorch's default exporter writes 10, and onnx.helper the newest, though few models use what those added.
remedy: Set `model.ir_version = {highest_ir}` before saving, or update ONNX Runtime.
fix: [lower-ir-version, lower-opset]
source: https://github.com/microsoft/onnxruntime/blob/v1.16.3/onnxruntime/core/graph/model.cc
examples:
  bad: |
    <ir_version: 10, opset_import: ["": 18]>
    g (float[4] x) => (float[4] y) { y = Relu(x) }
  good: |
    <ir_version: 9, opset_import: ["": 18]>
    g (float[4] x) => (float[4] y) { y = Relu(x) }
