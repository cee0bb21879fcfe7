id: sentis/constant-kind
title: A Constant is in a form that the importer does not read
ops: [Constant]
when: has("sparse_value") or has("value_string") or has("value_strings") or (not has("value") and before("2.3"))
effect: load
why: Sparse and string values are never read, and plain numbers and lists only from 2.3.
remedy: Store the constant as a tensor.
fix: fold-constants
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[4,6] x) => (y, z) {
      z = Constant<value_string="a">()
      y = Relu(x)
    }
  good: |
    (float[4,6] x) => (y, z) {
      z = Constant<value=float {1}>()
      y = Relu(x)
    }
