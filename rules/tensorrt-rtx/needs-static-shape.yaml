id: tensorrt-rtx/needs-static-shape
extends: tensorrt/needs-static-shape
ops: [EyeLike, Hardmax, Conv, ConvTranspose]
effect: [load, run]
why: EyeLike needs its whole shape, a convolution that of its weights, and Hardmax the size of its axis.
fix: []
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (EyeLike, Hardmax)
