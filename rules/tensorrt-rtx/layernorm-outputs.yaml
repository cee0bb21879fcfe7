id: tensorrt-rtx/layernorm-outputs
extends: tensorrt/layernorm-outputs
title: LayerNormalization has more than one output
when: n_out > 1
fix: [drop-unused-outputs, decompose]
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpCheckers.cpp (LayerNormalization)
