id: tensorrt-rtx/blank-input
extends: tensorrt/blank-input
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Gemm)
