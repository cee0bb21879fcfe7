id: opencv/output-without-shape
title: An output is declared without a shape
versions: ">=4.5.5,<5.1"
scope: model
when: any(not declares_shape(name) for name in model_outputs)
effect: load
says: has_shape
why: The importer asserts that every output has a rank, though the dimensions may be dynamic.
remedy: Run shape inference on the model, or declare the rank.
fix: declare-outputs
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L332 (dumpValueInfoProto)
examples:
  bad: |
    <ir_version: 8, opset_import: ["": 13]>
    g (float[4,6] x) => (float[] y) { y = Relu(x) }
  good: |
    <ir_version: 8, opset_import: ["": 13]>
    g (float[4,6] x) => (float[4,6] y) { y = Relu(x) }
