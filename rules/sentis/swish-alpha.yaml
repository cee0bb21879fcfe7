id: sentis/swish-alpha
title: Swish ignores its alpha
versions: <2.6
ops: [Swish]
when: attr("alpha", 1) != 1
effect: wrong
why: The importer does not read the attribute, and computes with 1.
remedy: Multiply the input by the Sigmoid of its scaled self.
fix: decompose
source:
  - https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs
  - https://docs.unity3d.com/Packages/com.unity.ai.inference@2.6/changelog/CHANGELOG.html
examples:
  opset: 24
  bad: |
    (float[4,6] x) => (y) { y = Swish<alpha=1.702>(x) }
  good: |
    (float[4,6] x) => (y) { y = Swish(x) }
