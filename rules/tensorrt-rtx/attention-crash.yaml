id: tensorrt-rtx/attention-crash
title: Attention crashes a build without a GPU
ops: [Attention, com.microsoft.Attention]
when: "True"
effect: crash
why: The builder crashes on the standard's Attention, and the parser mistakes that of ONNX Runtime for it.
remedy: Export attention as separate operators, below opset 23.
fix: decompose
source: survey
examples:
  opset: 23
  bad: |
    (float[1,2,4,8] x) => (y) { y = Attention(x, x, x) }
  good: |
    (float[1,2,4,8] x) => (y) { y = Relu(x) }
