id: tensorrt-rtx/scan-form
extends: tensorrt/scan-form
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Scan)
