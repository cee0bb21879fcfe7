id: openvino/unsupported-operator
title: OpenVINO lacks an operator
category: missing-operator
when: not supported(op) and not calls_function and not (since("2025.4") and "Sequence" in op_type)
effect: load
says: No conversion rule found|does not support the following ONNX operations
message: OpenVINO has no {op}
why: >-
  The ONNX frontend has no importer for it. It has next to nothing of ai.onnx.ml, and a part of com.microsoft. Since
  2025.4 it resolves some uses of sequences as a whole, so only the probe judges those.
remedy: Express the step with other operators, move it out of the model, or write an extension.
fix: [drop-unused-outputs, fold-constants, decompose]
source: https://github.com/openvinotoolkit/openvino/blob/00b33a930a82/src/frontends/onnx/frontend/src/core/graph.cpp (Graph::Graph)
examples:
  bad: |
    (float[3,3] x) => (y) { y = Det(x) }
  good: |
    (float[3,3] x) => (y) { y = Relu(x) }
