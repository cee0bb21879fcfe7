id: tensorrt-rtx/pool-dilations
extends: tensorrt/pool-dilations
effect: load
why: The pooling layer has no dilation.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpCheckers.cpp (poolingCheckHelper)
