id: tensorrt-rtx/rank-above-8
extends: tensorrt/rank-above-8
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Transpose)
