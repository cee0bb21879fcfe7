id: sentis/sum-of-one
title: Sum has one input
ops: [Sum]
when: n_in == 1
effect: {"<2.4": load, ">=2.4": wrong}
severity: warning
why: >-
  The importer always adds two. 2.4 doubles the input, and earlier versions fail. This follows from the code and has
  not been observed.
remedy: Remove the node.
fix: drop-single-operand
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs (OnNode)
examples:
  bad: |
    (float[4,6] x) => (y) { y = Sum(x) }
  good: |
    (float[4,6] x) => (y) { y = Sum(x, x) }
