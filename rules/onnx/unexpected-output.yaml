id: onnx/unexpected-output
title: The model does not give the expected outputs
scope: built-in
effect: wrong
why: >-
  The inputs came with expected outputs, such as those of the framework that the model was exported from, and ONNX
  Runtime computes others. The export itself differs, so the model is wrong even on a target that runs it faithfully.
remedy: >-
  Export again, in evaluation mode and with no branch on the data that tracing would freeze. Check that the expected
  outputs come from the same weights and the same inputs.
