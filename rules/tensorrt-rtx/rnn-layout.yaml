id: tensorrt-rtx/rnn-layout
extends: tensorrt/rnn-layout
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (LSTM, GRU, RNN)
