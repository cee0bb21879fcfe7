id: opencv/byte-constant
title: An 8-bit constant is taken for a quantised weight
versions: <5
when: any(literal(i) and dtype(i) in ["uint8", "int8"] for i in inputs)
even_if_folded: true
effect: wrong
why: The importer stores every uint8 constant as an int8 that is 128 lower, and only the quantised layers undo that.
remedy: Store the constant as int32 or float32.
fix: [fold-constants, widen-constants]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_graph_simplifier.cpp#L1841 (getMatFromTensor)
cases:
  - title: Two such constants are combined
    versions: ">=4.7"
    when: broadcasts and all_const
    effect: load
    examples:
      opset: 14
      bad: |
        (int8[4,6] x) => (y) <int8[4,6] a, int8[4,6] b> {
          c = Sub(a, b)
          y = Max(x, c)
        }
      good: |
        (int8[4,6] x, int8[4,6] c) => (y) { y = Max(x, c) }
  - title: A uint8 constant is an operand
    when: >-
      (broadcasts or op == "Concat") and dtype(n_in - 1) == "uint8" and not all_const and all(c != "DequantizeLinear"
      and c.op_type[:7] != "QLinear" for c in consumers)
    effect: [wrong, load, run]
    fix: widen-constants
    examples:
      bad: |
        (uint8[4,6] x) => (y) <uint8 c = {30}> { y = Max(x, c) }
      good: |
        (uint8[4,6] x, uint8[4,6] c) => (y) { y = Max(x, c) }
