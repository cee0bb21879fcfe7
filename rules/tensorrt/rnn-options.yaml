id: tensorrt/rnn-options
title: A recurrent layer uses an option that TensorRT lacks
ops: [LSTM, GRU, RNN]
when: >-
  attr("input_forget", 0) != 0 or (attr("direction") == "bidirectional" and any(has(a) and attr(a)[:len(attr(a)) // 2]
  != attr(a)[len(attr(a)) // 2:] for a in ["activations", "activation_alpha", "activation_beta"]))
effect: load
why: Coupled input and forget gates are missing, and both directions must share their activations.
remedy: Export each direction as a layer of its own, with separate gates.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpCheckers.cpp
examples:
  bad: |
    (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r> { y = LSTM<hidden_size=3, input_forget=1>(x, w, r) }
  good: |
    (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r> { y = LSTM<hidden_size=3>(x, w, r) }
