id: sentis/external-offset
title: External weights have gaps, or are out of order
scope: storage
when: misread_weights
effect: wrong
severity: warning
message: The importer reads {misread_weights[0]} from the wrong place in the weights file
why: >-
  It never uses the offsets. Initializers are read back to back in their order, the tensor of a node from the start of
  the file, and the whole file if no length is given. This follows from the code and has not been observed.
remedy: Save the model as one file, or save its weights again without alignment.
fix: embed-weights
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXConstantsLoader.cs (LoadConstant)
