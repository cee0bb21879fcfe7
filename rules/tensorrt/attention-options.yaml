id: tensorrt/attention-options
title: Attention or its cache uses an option that TensorRT lacks
versions: ">=10.14"
ops: [Attention, TensorScatter]
when: >-
  attr("mode") != "linear" if op == "TensorScatter"
  else (before("10.15") and (rank(0) != 4 or (given(3) and rank(3) != 4))) or any(given(i) for i in [4, 5, 6])
  or n_out > 1 or attr("softcap") != 0 or has("softmax_precision")
effect: [load, wrong]
why: >-
  Attention takes no cache, soft cap or precision, ignores the lengths of the keys, and has one output. In 10.14 its
  inputs and mask must have rank 4. TensorScatter has no circular mode.
remedy: Export attention as separate operators.
fix: decompose
source:
  - https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Attention, TensorScatter)
  - https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
examples:
  opset: 23
  bad: |
    (float[1,2,4,8] x) => (y) { y = Attention<softcap=2.0>(x, x, x) }
  good: |
    (float[1,2,4,8] x) => (y) { y = Attention(x, x, x) }
