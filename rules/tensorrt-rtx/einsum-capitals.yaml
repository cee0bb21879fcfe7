id: tensorrt-rtx/einsum-capitals
extends: tensorrt/einsum-capitals
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpCheckers.cpp (Einsum)
