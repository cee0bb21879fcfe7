id: tensorrt-rtx/slice-without-axes
extends: tensorrt/slice-without-axes
when: n_in == 3 and size(1) != rank(0) and not is_static_int32_slice
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Slice)
