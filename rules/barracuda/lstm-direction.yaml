id: barracuda/lstm-direction
title: LSTM runs backwards or has other activations
versions: ">=2"
ops: [LSTM]
when: attr("direction") != "forward" or attr("activations", ["Sigmoid", "Tanh", "Tanh"]) != ["Sigmoid", "Tanh", "Tanh"]
effect: wrong
why: The importer warns and runs a plain forward LSTM.
remedy: Reverse the sequence around a forward layer.
fix: unroll-recurrent
source:
  - https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
  - https://github.com/Unity-Technologies/barracuda-release/issues/158
examples:
  bad: |
    (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r, float[1,24] b> {
      y = LSTM<hidden_size=3, direction="reverse">(x, w, r, b)
    }
  good: |
    (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r, float[1,24] b> {
      y = LSTM<hidden_size=3>(x, w, r, b)
    }
