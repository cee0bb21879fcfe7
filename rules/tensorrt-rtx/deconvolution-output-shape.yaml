id: tensorrt-rtx/deconvolution-output-shape
extends: tensorrt/deconvolution-output-shape
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (generatePadding)
