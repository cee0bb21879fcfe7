id: opencv/tanh-gelu-fusion
title: A tanh GELU with its operands in another order crashes the importer
versions: ">=4.9"
ops: [Tanh]
when: |
  in_tanh_gelu and any(
    last == "Mul" and not all(n.literal(0) for n in [scaled_cubes[0], producer(0), consumers[0], last])
    for last in consumers[0].consumers[0].consumers)
effect: crash
why: >-
  The fusion matches the operands in any order, and then reads each of its four constants from the first operand. JAX
  writes x * (0.5 * (1 + tanh)), where that operand is no constant.
remedy: Put an Identity after the Tanh, or export one Gelu node at opset 20.
fix: break-fusion
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_graph_simplifier.cpp#L717
examples:
  bad: |
    (float[2,4,6] x) => (y) <float k = {0.044715}, float c = {0.7978846}, float one = {1}, float half = {0.5}> {
      square = Mul(x, x)
      cube = Mul(square, x)
      term = Mul(k, cube)
      sum = Add(x, term)
      inner = Mul(c, sum)
      t = Tanh(inner)
      p = Add(one, t)
      m = Mul(half, p)
      y = Mul(x, m)
    }
  good: |
    (float[2,4,6] x) => (y) <float k = {0.044715}, float c = {0.7978846}, float one = {1}, float half = {0.5}> {
      square = Mul(x, x)
      cube = Mul(square, x)
      term = Mul(k, cube)
      sum = Add(x, term)
      inner = Mul(c, sum)
      t = Tanh(inner)
      p = Add(one, t)
      m = Mul(x, p)
      y = Mul(half, m)
    }
