id: tensorrt/opset-outside-range
title: The opset is outside TensorRT's documented range
scope: model
when: >-
  opset < (9 if since("10") else 7) or opset > (24 if since("10.15") else 20 if since("10") else 17 if since("8.5")
  else 13)
effect: usage
message: Opset {opset} is outside the range that this version documents
why: >-
  The parser does not enforce the range. It reads each node as it knows it, so a changed default or a new attribute
  may go unnoticed.
remedy: Export at an opset that this version documents.
source: https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
examples:
  bad: |
    <ir_version: 8, opset_import: ["": 18]>
    g (float[4] x) => (float[4] y) { y = Relu(x) }
  good: |
    <ir_version: 8, opset_import: ["": 13]>
    g (float[4] x) => (float[4] y) { y = Relu(x) }
