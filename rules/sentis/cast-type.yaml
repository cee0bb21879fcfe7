id: sentis/cast-type
title: Cast has a target type that Sentis lacks
ops: [Cast]
when: foreign_type(out_dtype)
effect: load
message: Cast to {out_dtype} is refused
why: Every tensor holds float32 or int. Strings, complex numbers, 8-bit floats and 4-bit types map to neither.
remedy: Convert outside the model.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs (OnNode)
examples:
  bad: |
    (float[4] x) => (y) { y = Cast<to=8>(x) }
  good: |
    (float[4] x) => (y) { y = Cast<to=6>(x) }
