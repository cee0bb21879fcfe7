id: tensorrt-rtx/stft-complex
extends: tensorrt/stft-complex
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (STFT)
