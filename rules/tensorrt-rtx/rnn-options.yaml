id: tensorrt-rtx/rnn-options
title: A recurrent layer uses an option that TensorRT lacks
ops: [LSTM, GRU, RNN]
when: attr("input_forget", 0) != 0 or directions_differ
effect: load
why: Coupled input and forget gates are missing, and both directions must share their activations.
remedy: Export each direction as a layer of its own, with separate gates.
source: survey
examples:
  bad: |
    (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r> { y = LSTM<hidden_size=3, input_forget=1>(x, w, r) }
  good: |
    (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r> { y = LSTM<hidden_size=3>(x, w, r) }
