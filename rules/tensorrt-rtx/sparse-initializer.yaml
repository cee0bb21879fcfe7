id: tensorrt-rtx/sparse-initializer
extends: tensorrt/sparse-initializer
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/ModelImporter.cpp (parseGraph)
