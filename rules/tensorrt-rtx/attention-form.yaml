id: tensorrt-rtx/attention-form
title: Attention is not in a form that builds
ops: [Attention, com.microsoft.Attention, com.microsoft.MultiHeadAttention]
when: before("1.7") or domain != "" or any(producer(i) != "Transpose" for i in [0, 1, 2])
effect: [run, crash, load]
why: >-
  The builder fails, or crashes, unless the query, key and value come straight from splitting the heads, and before
  1.7 even then. The parser mistakes the Attention of ONNX Runtime for that of the standard.
remedy: Export attention as separate operators, below opset 23.
fix: decompose
source:
  - https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Attention)
  - survey
examples:
  opset: 23
  bad: |
    (float[1,2,4,8] x) => (y) { y = Attention(x, x, x) }
  good: |
    (float[1,2,4,8] x) => (y) { y = Relu(x) }
