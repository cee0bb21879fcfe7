id: opencv/local-function
title: A local function is taken for an unknown layer
when: calls_function
effect: load
why: The importer does not read the functions of a model.
remedy: Inline the functions.
fix: inline-functions
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L3293 (ONNXImporter::parseCustomLayer)
examples:
  bad: |
    (float[4,6] x) => (float[4,6] y) {
      y = local.Twice(x) }
    <domain: "local", opset_import: ["": 13]> Twice (a) => (b) { b = Add(a, a)
    }
  good: |
    (float[4,6] x) => (float[4,6] y) { y = Add(x, x) }
