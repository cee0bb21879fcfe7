id: tensorrt-rtx/dropout-training
extends: tensorrt/dropout-training
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Dropout)
