id: tensorrt-rtx/old-broadcasting
extends: tensorrt/old-broadcasting
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (broadcastTensor)
