id: sentis/constant-kind
title: A Constant is in a form that the importer does not read
ops: [Constant]
effect: load
why: Sparse and string values are never read, and plain numbers and lists only from 2.3.
remedy: Store the constant as a tensor.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs
cases:
  - title: A sparse value or a string
    when: has("sparse_value") or has("value_string") or has("value_strings")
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
  - title: A plain number or list, before 2.3
    versions: <2.3
    when: not has("value")
    fix: fold-constants
    examples:
      bad: |
        (float[4,6] x) => (y) {
          z = Constant<value_float=2.0>()
          y = Mul(x, z)
        }
      good: |
        (float[4,6] x) => (y) {
          z = Constant<value=float {2}>()
          y = Mul(x, z)
        }
