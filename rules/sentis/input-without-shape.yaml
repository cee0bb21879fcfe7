id: sentis/input-without-shape
title: An input has no shape, or is no tensor
scope: model
when: any(not declares_shape(name) or dtype_of(name) in ["sequence", "map", "optional"] for name in model_inputs)
effect: load
severity: warning
why: >-
  The importer reads the shape of every input without checking that it has one. This follows from the code and has not
  been observed.
remedy: Declare at least the rank of each input, and pass tensors only.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs (ConvertOnnxModel)
examples:
  shapes: {x: 4x6}
  bad: |
    (float[] x) => (float[] y) { y = Relu(x) }
  good: |
    (float[N,6] x) => (y) { y = Relu(x) }
