id: tensorrt-rtx/batchnorm-per-element
extends: tensorrt/batchnorm-per-element
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (BatchNormalization)
