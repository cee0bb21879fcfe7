id: sentis/constant-storage
title: A boolean, 8-bit or half-precision constant is not stored as raw data
scope: model
when: any(t + ":int32_data" in storage for t in ["bool", "int8", "uint8", "float16"])
effect: load
why: >-
  The importer reads the typed fields for 32-bit and 64-bit numbers only, and refuses any other tensor even if it is
  unused.
remedy: Store the tensors as raw_data.
fix: store-raw
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXConstantsLoader.cs (LoadConstant)
examples:
  bad: |
    (float[2] x) => (y) {
      c = Constant<value=bool[2] {1,0}>()
      f = Cast<to=1>(c)
      y = Add(x, f)
    }
  good: |
    (float[2] x) => (y) {
      c = Constant<value=int32[2] {1,0}>()
      f = Cast<to=1>(c)
      y = Add(x, f)
    }
