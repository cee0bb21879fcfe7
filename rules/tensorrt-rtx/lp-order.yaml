id: tensorrt-rtx/lp-order
extends: tensorrt/lp-order
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpCheckers.cpp (LpNormalization, LpPool)
