id: onnxruntime/unsupported-operator
title: ONNX Runtime lacks an operator
category: missing-operator
effect: load
says: is not a registered function|No Op registered|Could not find an implementation
why: The release has no CPU kernel for the operator, and knows no function that defines it.
remedy: Express the step with other operators, register a custom operator, or update ONNX Runtime.
fix: [drop-unused-outputs, fold-constants, decompose]
source: https://github.com/microsoft/onnxruntime/blob/v1.16.3/docs/OperatorKernels.md
cases:
  - title: In any form
    when: not supported(op) and not calls_function
    message: ONNX Runtime has no {op}
    examples:
      bad: |
        (float[1,2,4,4] x) => (float[1,2,4,4] y) { y = custom.Warp(x) }
      good: |
        (float[1,2,4,4] x) => (y) { y = Relu(x) }
  - title: GroupNormalization with a scale for each channel, which came with opset 21
    versions: "<1.18"
    ops: [GroupNormalization]
    when: opset >= 21
    message: ONNX Runtime has no GroupNormalization of opset 21
    examples:
      opset: 21
      bad: |
        (float[1,4,3,3] x) => (float[1,4,3,3] y) <float[4] s, float[4] b> { y = GroupNormalization<num_groups=2>(x, s, b) }
      good: |
        (float[1,4,3,3] x) => (y) <float[4] s, float[4] b> { y = InstanceNormalization(x, s, b) }
