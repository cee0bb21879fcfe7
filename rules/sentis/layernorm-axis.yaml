id: sentis/layernorm-axis
title: LayerNormalization covers more than the last axis
ops: [LayerNormalization]
when: axis(-1) != rank(0) - 1
effect: [load, wrong]
why: The importer warns and normalises the last axis alone. It then refuses a scale or a bias with several axes.
remedy: Flatten those axes first.
fix: decompose
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs
examples:
  opset: 17
  bad: |
    (float[2,4,6] x) => (y) <float[4,6] s> { y = LayerNormalization<axis=1>(x, s, s) }
  good: |
    (float[2,4,6] x) => (y) <float[6] s> { y = LayerNormalization(x, s, s) }
