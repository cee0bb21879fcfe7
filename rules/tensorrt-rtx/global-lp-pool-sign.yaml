id: tensorrt-rtx/global-lp-pool-sign
extends: tensorrt/global-lp-pool-sign
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (GlobalLpPool)
