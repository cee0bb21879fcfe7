id: tensorrt-rtx/rnn-options
extends: tensorrt/rnn-options
when: attr("input_forget", 0) != 0 or directions_differ
cases: []
source: survey
examples:
  bad: |
    (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r> { y = LSTM<hidden_size=3, input_forget=1>(x, w, r) }
  good: |
    (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r> { y = LSTM<hidden_size=3>(x, w, r) }
