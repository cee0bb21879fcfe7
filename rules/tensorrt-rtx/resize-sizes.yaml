id: tensorrt-rtx/resize-sizes
extends: tensorrt/resize-sizes
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Resize)
