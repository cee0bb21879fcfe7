id: tensorrt-rtx/scatter-larger-than-data
extends: tensorrt/scatter-larger-than-data
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (addScatterLayer)
