id: sentis/dropout-training
title: Dropout is in training mode
ops: [Dropout]
when: given(2) and value(2) != [0]
effect: wrong
severity: warning
why: The importer passes the input through in either mode. This follows from the code and has not been observed.
remedy: Put the model in eval mode before exporting.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs (OnNode)
examples:
  bad: |
    (float[4,6] x) => (y) <float r = {0.5}, bool t = {1}> { y = Dropout(x, r, t) }
  good: |
    (float[4,6] x) => (y) <float r = {0.5}, bool t = {0}> { y = Dropout(x, r, t) }
