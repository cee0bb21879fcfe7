id: tensorrt/float64-narrowed
title: float64 is computed as float32
scope: model
when: >-
  "float64" in initializer_dtypes or any(dtype_of(name) == "float64" for name in model_inputs + model_outputs)
effect: usage
why: TensorRT has no double precision. Values beyond the range of float32 saturate.
remedy: Bind float32 buffers, and check that the precision is enough.
source: https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
examples:
  bad: |
    (double[4] x) => (y) { y = Neg(x) }
  good: |
    (float[4] x) => (y) { y = Neg(x) }
