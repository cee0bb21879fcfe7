id: tensorrt-rtx/loop-scan-output
extends: tensorrt/loop-scan-output
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Loop)
