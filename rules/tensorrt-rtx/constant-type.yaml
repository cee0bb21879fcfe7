id: tensorrt-rtx/constant-type
extends: tensorrt/constant-type
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/WeightsContext.cpp (WeightsContext::convertOnnxWeights)
