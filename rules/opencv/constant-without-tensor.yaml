id: opencv/constant-without-tensor
title: A Constant gives its value as plain numbers
ops: [Constant]
when: not has("value")
effect: run
why: >-
  4.x reads only the tensor under `value`. 5.x takes `value_int` and `value_ints` for int32 where the standard says
  int64, and a scalar for a vector of one. ONNX's function bodies are written this way.
remedy: Store the value as a tensor.
fix: fold-constants
source:
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L1398 (ONNXImporter::parseConstant)
  - https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/onnx/onnx_importer2.cpp#L1496 (ONNXImporter2::parseConstant)
cases:
  - title: The Constant is refused
    versions: <5
    effect: load
    examples:
      bad: |
        (float[2,4,6] x) => (y) {
          c = Constant<value_float=2.0>()
          y = Mul(x, c)
        }
      good: |
        (float[2,4,6] x) => (y) {
          c = Constant<value=float {2}>()
          y = Mul(x, c)
        }
  - title: Its integers meet others
    versions: ">=5"
    when: plain_integers and any(c.needs_int64 for c in consumers)
    examples:
      bad: |
        (int64[4,6] x) => (y) {
          c = Constant<value_int=2>()
          y = Add(x, c)
        }
      good: |
        (int64[4,6] x) => (y) {
          c = Constant<value=int64 {2}>()
          y = Add(x, c)
        }
  - title: It is the scalar index of a Gather, which then keeps its axis
    versions: ">=5"
    when: has("value_int") and any(c == "Gather" and c.producer(1) == this and c.counts_axes for c in consumers)
    effect: [run, wrong]
    examples:
      bad: |
        (float[2,4,6] x) => (y) {
          c = Constant<value_int=1>()
          g = Gather(x, c)
          y = Transpose<perm=[1,0]>(g)
        }
      good: |
        (float[2,4,6] x) => (y) {
          c = Constant<value=int64 {1}>()
          g = Gather(x, c)
          y = Transpose<perm=[1,0]>(g)
        }
