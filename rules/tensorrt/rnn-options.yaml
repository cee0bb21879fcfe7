id: tensorrt/rnn-options
title: A recurrent layer uses an option that TensorRT lacks
ops: [LSTM, GRU, RNN]
effect: load
why: Coupled input and forget gates are missing, and both directions must share their activations.
remedy: Export each direction as a layer of its own, with separate gates.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpCheckers.cpp
cases:
  - title: Coupled gates
    when: attr("input_forget", 0) != 0
    examples:
      bad: |
        (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r> { y = LSTM<hidden_size=3, input_forget=1>(x, w, r) }
      good: |
        (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r> { y = LSTM<hidden_size=3>(x, w, r) }
  - title: Directions with different activations
    when: directions_differ
    examples:
      bad: |
        (float[2,4,6] x) => (y) <float[2,3,6] w, float[2,3,3] r> {
          y = RNN<hidden_size=3, direction="bidirectional", activations=["Tanh", "Relu"]>(x, w, r)
        }
      good: |
        (float[2,4,6] x) => (y) <float[2,3,6] w, float[2,3,3] r> {
          y = RNN<hidden_size=3, direction="bidirectional", activations=["Tanh", "Tanh"]>(x, w, r)
        }
