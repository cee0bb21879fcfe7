id: sentis/input-as-output
title: An output of the model is one of its inputs
scope: model
when: any(name in model_inputs for name in model_outputs)
effect: load
severity: warning
why: The importer checks that some layer computes each output. This follows from the code and has not been observed.
remedy: Put an Identity between them.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Compiler/Passes/ValidatePasses.cs (ValidateBrokenLinks)
examples:
  bad: |
    (float[4] x) => (float[4] x, y) { y = Relu(x) }
  good: |
    (float[4] x) => (y) { y = Relu(x) }
