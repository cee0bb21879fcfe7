id: tensorrt-rtx/maxpool-indices
extends: tensorrt/maxpool-indices
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpCheckers.cpp (MaxPool)
