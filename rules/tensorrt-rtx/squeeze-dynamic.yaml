id: tensorrt-rtx/squeeze-dynamic
extends: tensorrt/squeeze-dynamic
versions: <1.7
fix: []
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Squeeze)
