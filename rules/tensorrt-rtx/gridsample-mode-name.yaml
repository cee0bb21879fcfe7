id: tensorrt-rtx/gridsample-mode-name
extends: tensorrt/gridsample-mode-name
versions: <1.7
unverified: ">=1.5"
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (GridSample)
