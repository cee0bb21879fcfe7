id: tensorrt-rtx/vector-times-batch
extends: tensorrt/vector-times-batch
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (MatMul)
