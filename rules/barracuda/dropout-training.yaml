id: barracuda/dropout-training
title: Dropout is in training mode
versions: ">=1"
ops: [Dropout]
when: given(2) and value(2) != [0]
effect: wrong
why: Dropout is imported as Identity in either mode.
remedy: Put the model in eval mode before exporting.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[4,6] x) => (y) <float r = {0.5}, bool t = {1}> { y = Dropout(x, r, t) }
  good: |
    (float[4,6] x) => (y) <float r = {0.5}, bool t = {0}> { y = Dropout(x, r, t) }
