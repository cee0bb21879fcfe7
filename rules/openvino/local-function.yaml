id: openvino/local-function
title: A node calls a function of the model
when: calls_function
effect: load
says: No conversion rule found|does not support the following ONNX operations
message: OpenVINO does not expand the function {op}
why: The frontend takes the call for a custom operator, and does not read the model's functions.
remedy: Inline the functions, with onnx.inliner.
fix: inline-functions
source: https://github.com/openvinotoolkit/openvino/blob/00b33a930a82/src/frontends/onnx/frontend/src/core/graph.cpp (Graph::Graph)
examples:
  bad: |
    <ir_version: 8, opset_import: ["": 13, "local": 1]>
    g (float[4] x) => (float[4] y) { y = local.Twice(x) }
    <domain: "local", opset_import: ["": 13]>
    Twice (a) => (b) { b = Add(a, a) }
  good: |
    (float[4] x) => (y) { y = Add(x, x) }
