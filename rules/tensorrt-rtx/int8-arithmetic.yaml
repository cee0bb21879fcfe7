id: tensorrt-rtx/int8-arithmetic
title: An operator works on int8
effect: run
why: int8 is meant for the values between quantisation nodes, and few other uses of it build.
remedy: Cast to int32 around the node.
source:
  - https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Clip, Mod)
  - survey
cases:
  - title: Mod, or Clip with a bound that is not stored
    ops: [Clip, Mod]
    when: dtype(0) == "int8" and (op == "Mod" or (n_in > 1 and not (const(1) and const(2))))
    effect: load
    examples:
      bad: |
        (int8[4] x) => (y) { y = Mod(x, x) }
      good: |
        (int32[4] x) => (y) { y = Mod(x, x) }
  - title: Einsum
    ops: [Einsum]
    when: dtype(0) == "int8"
    examples:
      bad: |
        (int8[2,2] x) => (y) { y = Einsum<equation="ij->ji">(x) }
      good: |
        (float[2,2] x) => (y) { y = Einsum<equation="ij->ji">(x) }
  - title: A stored constant
    when: >-
      op not in ["QuantizeLinear", "DequantizeLinear", "Clip", "CastLike", "Shape", "Size"] and standard
      and any(literal(i) and dtype(i) == "int8" for i in inputs)
    message: "{op} reads an int8 constant"
    examples:
      bad: |
        (int64[2] x) => (y) <int8[4,2] k> {
          g = Gather(k, x)
          y = Cast<to=1>(g)
        }
      good: |
        (int64[2] x) => (y) <int32[4,2] k> {
          g = Gather(k, x)
          y = Cast<to=1>(g)
        }
  - title: An input of the model, on 1.4
    versions: <1.5
    when: op not in ["Cast", "Shape", "Size"] and any(graph_input(i) and dtype(i) == "int8" for i in inputs)
    message: "{op} reads an int8 input"
    examples:
      bad: |
        (int8[2,2] x) => (y) { y = Transpose(x) }
      good: |
        (int32[2,2] x) => (y) { y = Transpose(x) }
