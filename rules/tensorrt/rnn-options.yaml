id: tensorrt/rnn-options
title: A recurrent layer uses an option that TensorRT lacks
ops: [LSTM, GRU, RNN]
effect: load
why: >-
  Coupled input and forget gates and the activation Affine are missing, both directions must share their activations,
  and `hidden_size` must be written out.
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
  - title: No hidden size, or the activation Affine
    when: not has("hidden_size") or "Affine" in attr("activations", [])
    remedy: Write `hidden_size` out, and use another activation.
    examples:
      bad: |
        (float[2,4,6] x) => (y) <float[1,3,6] w, float[1,3,3] r> {
          y = RNN<hidden_size=3, activations=["Affine"], activation_alpha=[1.0], activation_beta=[0.0]>(x, w, r)
        }
      good: |
        (float[2,4,6] x) => (y) <float[1,3,6] w, float[1,3,3] r> { y = RNN<hidden_size=3>(x, w, r) }
