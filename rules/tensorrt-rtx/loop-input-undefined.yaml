id: tensorrt-rtx/loop-input-undefined
extends: tensorrt/loop-input-undefined
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Loop)
