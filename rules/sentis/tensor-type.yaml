id: sentis/tensor-type
title: A constant has a type that the importer cannot read, or is sparse
scope: model
when: |
  sparse_tensors > 0 or any(
    split(s, ":")[0] not in ["float16", "float32", "float64", "int8", "int32", "int64", "uint8", "bool"]
    for s in storage
  )
effect: load
why: >-
  Every tensor is dense, and holds float32 or int. The importer converts floats of 16 to 64 bits, int8, int32, int64,
  uint8 and bool, and refuses any other constant.
remedy: Export the constants as float32 or int32, and handle strings outside the model.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXConstantsLoader.cs (GetTensorData)
examples:
  bad: |
    (float[4] x) => (y) <int16[4] c> {
      f = Cast<to=1>(c)
      y = Add(x, f)
    }
  good: |
    (float[4] x) => (y) <int32[4] c> {
      f = Cast<to=1>(c)
      y = Add(x, f)
    }
