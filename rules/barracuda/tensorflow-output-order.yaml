id: barracuda/tensorflow-output-order
title: An output of a TensorFlow export comes in a scrambled order
versions: ">=3"
when: n_out > 0 and ("tf2onnx" in exporter or "keras2onnx" in exporter) and scrambled
effect: [wrong, load]
message: The importer permutes the output that {op} computes into neither ONNX's order nor channels-last
why: >-
  For tf2onnx and keras2onnx the importer transposes each channels-first output back to ONNX's order, but applies the
  permutation the wrong way round. An output of shape [1,4,7,8] arrives as (1,8,4,7).
remedy: >-
  Make the output channels-last, as TensorFlow has it. Or clear `producer_name` in the model, and read the output as
  any other channels-first one.
fix: clear-producer
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/CorrectOutputLayoutToMatchNHWCLayout.cs
examples:
  bad: |
    <ir_version: 8, opset_import: ["": 13], producer_name: "tf2onnx">
    g (float[1,4,7,8] x) => (float[1,4,7,8] y) { y = Relu(x) }
  good: |
    <ir_version: 8, opset_import: ["": 13], producer_name: "tf2onnx">
    g (float[1,4,7] x) => (float[1,4,7] y) { y = Relu(x) }
