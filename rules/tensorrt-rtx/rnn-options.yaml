id: tensorrt-rtx/rnn-options
extends: tensorrt/rnn-options
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpCheckers.cpp (LSTM, GRU, RNN)
