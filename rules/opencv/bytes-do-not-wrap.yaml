id: opencv/bytes-do-not-wrap
title: Arithmetic on 8-bit integers does not wrap around
versions: <5
ops: [Add, Sub, Mul]
when: |
  dtype(0) in ["int8", "uint8"] and (op == "Sub" or not all(
    not graph_input(i) and not const(i) and producer(i).op == "Cast" and producer(i).dtype(0) == "bool" for i in inputs))
severity: warning
effect: wrong
message: "{op} may go past the limits of {dtype(0)}, where ONNX Runtime and NumPy wrap around"
why: Every tensor is float32, so 200 + 100 is 300 and not 44, and the difference of two pixels can be negative.
remedy: If the result can leave the type's range, cast to a wider type first.
fix: wrap-in-float
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layer_internals.hpp#L177 (DataLayer::forward)
examples:
  opset: 14
  bad: |
    (uint8[4,64] x, uint8[4,64] z) => (y) { y = Sub(x, z) }
  good: |
    (int32[4,64] x, int32[4,64] z) => (y) { y = Sub(x, z) }
