id: barracuda/legacy-importer
title: An old ML-Agents LSTM model gets the legacy importer
versions: ">=3"
scope: model
effect: usage
severity: note
why: >-
  Barracuda recognises these models by their names. That importer lacks Erf, HardSigmoid, Range, RoiAlign, ScatterND
  and Sign, and the other rules do not describe it.
remedy: Export again with a current ML-Agents.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
cases:
  - title: Exported from PyTorch
    when: exporter == "pytorch" and any("memories" in n for n in model_inputs)
    examples:
      bad: |
        <ir_version: 8, opset_import: ["": 9], producer_name: "pytorch">
        g (float[1,4] memories) => (float[1,4] y) { y = Relu(memories) }
      good: |
        <ir_version: 8, opset_import: ["": 9], producer_name: "pytorch">
        g (float[1,4] obs) => (float[1,4] y) { y = Relu(obs) }
  - title: Exported from TensorFlow
    when: |
      exporter == "tf2onnx"
      and any("recurrent_in" in n for n in model_inputs) and any("recurrent_out" in n for n in model_outputs)
    examples:
      bad: |
        <ir_version: 8, opset_import: ["": 9], producer_name: "tf2onnx">
        g (float[1,4] recurrent_in) => (float[1,4] recurrent_out) { recurrent_out = Relu(recurrent_in) }
      good: |
        <ir_version: 8, opset_import: ["": 9], producer_name: "tf2onnx">
        g (float[1,4] state_in) => (float[1,4] state_out) { state_out = Relu(state_in) }
