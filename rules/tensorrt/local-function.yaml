id: tensorrt/local-function
title: A local function is taken for an unknown operator
versions: <10
when: calls_function
effect: load
why: The parser reads the functions of a model from 10.0.
remedy: Inline the functions.
fix: inline-functions
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/ModelImporter.cpp
examples:
  bad: |
    (float[4,6] x) => (float[4,6] y) {
      y = local.Twice(x) }
    <domain: "local", opset_import: ["": 13]> Twice (a) => (b) { b = Add(a, a)
    }
  good: |
    (float[4,6] x) => (float[4,6] y) { y = Add(x, x) }
