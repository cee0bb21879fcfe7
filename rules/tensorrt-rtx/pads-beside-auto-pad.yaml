id: tensorrt-rtx/pads-beside-auto-pad
extends: tensorrt/pads-beside-auto-pad
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (getKernelParams)
