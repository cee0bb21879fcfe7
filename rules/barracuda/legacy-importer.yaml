id: barracuda/legacy-importer
title: An old ML-Agents LSTM model gets the legacy importer
versions: ">=3"
scope: model
when: >-
  (exporter == "tf2onnx" and any("recurrent_in" in n for n in model_inputs) and any("recurrent_out" in n for n in
  model_outputs)) or (exporter == "pytorch" and any("memories" in n for n in model_inputs))
effect: usage
severity: note
why: >-
  Barracuda recognises these models by their names. That importer lacks Erf, HardSigmoid, Range, RoiAlign, ScatterND
  and Sign, and the other rules do not describe it.
remedy: Export again with a current ML-Agents.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    <ir_version: 8, opset_import: ["": 9], producer_name: "pytorch">
    g (float[1,4] memories) => (float[1,4] y) { y = Relu(memories) }
  good: |
    <ir_version: 8, opset_import: ["": 9], producer_name: "pytorch">
    g (float[1,4] obs) => (float[1,4] y) { y = Relu(obs) }
