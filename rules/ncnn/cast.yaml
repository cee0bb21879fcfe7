id: ncnn/cast
title: A Cast changes a type
ops: [Cast]
when: dtype(0) != out_dtype
effect: load
says: Tensor.to
message: ncnn cannot cast {dtype(0)} to {out_dtype}
why: >-
  pnnx drops a Cast that changes nothing. Any other stays as Tensor.to, which is no layer of ncnn. An attention mask of
  integers needs one.
remedy: Take the input as float32, or convert outside the model.
fix: [float-inputs, widen-floats]
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/Tensor_to.cpp (Tensor_to_onnx)
examples:
  bad: |
    (int64[1,6] x) => (y) { c = Cast<to=1>(x)  y = Relu(c) }
  good: |
    (float[1,6] x) => (y) { c = Cast<to=1>(x)  y = Relu(c) }
