id: tensorrt-rtx/batchnorm-training
extends: tensorrt/batchnorm-training
effect: load
why: The parser refuses the mode.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpCheckers.cpp (BatchNormalization)
