id: onnx/fp16-unfused-layernorm
title: A LayerNorm is spelt out, and its inner values do not fit FP16
category: precision
scope: built-in
effect: wrong
why: >-
  Before opset 17, exporters write a LayerNorm as separate nodes, each of which may run in FP16. The squares overflow, or
  the epsilon vanishes. This version has LayerNormalization, which the standard computes in FP32 inside.
remedy: Export at opset 17 or later.
fix: fuse-layernorm
