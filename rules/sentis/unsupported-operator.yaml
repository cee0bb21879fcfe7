id: sentis/unsupported-operator
title: Sentis lacks an operator
category: missing-operator
when: not supported(op_type)
effect: load
message: Sentis has no {op}
why: >-
  The importer logs an operator that it does not know, and fails at whatever reads its output. Control flow, GRU, RNN,
  quantisation and local functions are among them.
remedy: Express the step with other operators, or move it into C#.
fix: [fold-constants, inline-functions, decompose, flatten-if, unroll-loop, unroll-scan, quantize-in-float]
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs
cases:
  - title: RMSNormalization on 2.6, whose changelog adds it only to the functional API
    versions: ">=2.6"
    when: op == "RMSNormalization"
    severity: warning
    message: Sentis may not import {op}
    source: https://docs.unity3d.com/Packages/com.unity.ai.inference@2.6/changelog/CHANGELOG.html
    examples:
      opset: 23
      bad: |
        (float[2,6] x) => (y) <float[6] s> { y = RMSNormalization(x, s) }
      good: |
        (float[2,6] x) => (y) <float[6] s> { y = LayerNormalization(x, s, s) }
  - title: Any other
    examples:
      bad: |
        (float[3,3] x) => (y) { y = Det(x) }
      good: |
        (float[3,3] x) => (y) { y = Relu(x) }
