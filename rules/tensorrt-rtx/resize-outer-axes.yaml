id: tensorrt-rtx/resize-outer-axes
extends: tensorrt/resize-outer-axes
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (canUseNDResize)
