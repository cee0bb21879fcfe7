id: tensorrt/constant-kind
title: A Constant is sparse or holds strings
ops: [Constant]
when: has("sparse_value") or has("value_string") or has("value_strings")
effect: load
why: Only dense numbers are read.
remedy: Store the constant as a dense tensor.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpCheckers.cpp
examples:
  bad: |
    (float[4,6] x) => (y, z) {
      z = Constant<value_string="a">()
      y = Relu(x)
    }
  good: |
    (float[4,6] x) => (y, z) {
      z = Constant<value_float=1.0>()
      y = Relu(x)
    }
