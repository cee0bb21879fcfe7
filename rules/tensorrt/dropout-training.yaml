id: tensorrt/dropout-training
title: Dropout may be in training mode
ops: [Dropout]
effect: load
why: The mode must be a constant false.
remedy: Put the model in eval mode before exporting.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Dropout)
cases:
  - title: The input of opset 12
    when: given(2) and (not const(2) or value(2)[0])
    fix: fold-constants
    examples:
      bad: |
        (float[4,6] x) => (y) <float r = {0.5}, bool on = {1}> {
          t = Not(on)
          y = Dropout(x, r, t)
        }
      good: |
        (float[4,6] x) => (y) <float r = {0.5}, bool t = {0}> { y = Dropout(x, r, t) }
  - title: The attribute of opset 6
    when: has("is_test") and attr("is_test") == 0
    examples:
      opset: 6
      bad: |
        (float[4,6] x) => (y) { y = Dropout<is_test=0, ratio=0.0>(x) }
      good: |
        (float[4,6] x) => (y) { y = Dropout<is_test=1>(x) }
