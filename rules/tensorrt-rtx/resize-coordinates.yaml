id: tensorrt-rtx/resize-coordinates
extends: tensorrt/resize-coordinates
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpCheckers.cpp (Resize)
