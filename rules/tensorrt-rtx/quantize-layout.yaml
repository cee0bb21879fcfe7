id: tensorrt-rtx/quantize-layout
extends: tensorrt/quantize-layout
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (QuantDequantLinearHelper)
