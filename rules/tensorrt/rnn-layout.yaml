id: tensorrt/rnn-layout
title: A recurrent layer ignores its layout
ops: [LSTM, GRU, RNN]
when: attr("layout", 0) != 0
effect: wrong
why: >-
  The attribute is not read, so the batch is taken for the sequence. The documentation of 11.1 says that it must be 0.
remedy: Transpose around a layer with the default layout.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
examples:
  opset: 14
  bad: |
    (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r> { y = LSTM<hidden_size=3, layout=1>(x, w, r) }
  good: |
    (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r> { y = LSTM<hidden_size=3>(x, w, r) }
