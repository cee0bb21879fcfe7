id: sentis/input-type
title: An input has a type that Sentis takes for float
scope: model
when: any(foreign_type(dtype_of(name)) for name in model_inputs)
effect: wrong
severity: warning
why: >-
  An input of strings, complex numbers, 8-bit floats or a 4-bit type is imported as float32, with no warning. This
  follows from the code and has not been observed.
remedy: Tokenise or convert outside the model.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs (ConvertOnnxModel)
examples:
  bad: |
    (string[4] x) => (y) { y = Identity(x) }
  good: |
    (float[4] x) => (y) { y = Identity(x) }
