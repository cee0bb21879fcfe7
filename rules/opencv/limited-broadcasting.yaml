id: opencv/limited-broadcasting
title: Arithmetic broadcasts only along channels
versions: <4.7
ops: [Add, Sub, Mul, Div]
when: n_in == 2 and not any(const(i) and size(i) == 1 for i in [0, 1])
effect: {"<4.5.5": [run, load, wrong], ">=4.5.5": [run, load]}
why: >-
  Before 4.7 these operators are mapped to the Scale and Eltwise layers, which take equal shapes, a scalar, or one
  value for each channel.
remedy: Repeat the smaller operand up to the full shape.
fix: full-broadcast
source:
  - https://github.com/opencv/opencv/blob/4.6.0/modules/dnn/src/onnx/onnx_importer.cpp#L1432 (ONNXImporter::parseBias)
  - https://github.com/opencv/opencv/blob/4.6.0/modules/dnn/src/onnx/onnx_importer.cpp#L2172 (ONNXImporter::parseMul)
cases:
  - title: Two computed vectors are added
    ops: [Add, Sub]
    when: same_shapes and rank(0) == 1 and not const(0) and not const(1)
    examples:
      bad: |
        (float[6] x, float[6] c) => (y) { y = Add(x, c) }
      good: |
        (float[1,6] x, float[1,6] c) => (y) { y = Add(x, c) }
  - title: Vectors, or a batch and a constant of its shape, are multiplied
    ops: [Mul, Div]
    when: same_shapes and (rank(0) == 1 or ((const(0) or const(1)) and shape(0)[0] != 1))
    examples:
      bad: |
        (float[4,6] x) => (y) <float[4,6] c> { y = Mul(x, c) }
      good: |
        (float[4,6] x, float[4,6] c) => (y) { y = Mul(x, c) }
  - title: Both operands are broadcast
    when: not same_shapes and shape(1 - smaller) != out_shape
    examples:
      bad: |
        (float[1,3,4,1] x, float[1,3,1,6] c) => (y) { y = Mul(x, c) }
      good: |
        (float[1,3,4,6] x, float[1,3,1,1] c) => (y) { y = Mul(x, c) }
  - title: The larger operand or the dividend is the constant
    when: not same_shapes and (const(1 - smaller) or (op == "Div" and const(0)))
    examples:
      bad: |
        (float[1,4,1,1] x) => (y) <float[1,4,7,8] c> { y = Mul(x, c) }
      good: |
        (float[1,4,7,8] x) => (y) <float[1,4,1,1] c> { y = Mul(x, c) }
  - title: A constant that is added does not fit as a bias
    ops: [Add, Sub]
    when: not same_shapes and const(smaller) and not fits_as_bias(smaller)
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[1,1,7,8] c> { y = Add(x, c) }
      good: |
        (float[1,4,7,8] x) => (y) <float[1,4,1,1] c> { y = Add(x, c) }
  - title: A bias for the last axis is no initializer
    ops: [Add, Sub]
    when: >-
      const(smaller) and not initializer(smaller) and out_rank > 2 and shape(smaller) == out_shape[-1:] and
      1 < size(smaller) < prod(out_shape[1:])
    effect: [run, load, wrong]
    remedy: Store the bias as an initializer. The importer adds any other constant along axis 1.
    fix: [constants-to-initializers, full-broadcast]
    examples:
      bad: |
        (float[1,3,3] x) => (y) { c = Constant<value=float[3] {1, 2, 3}>() y = Add(x, c) }
      good: |
        (float[1,3,3] x) => (y) <float[3] c> { y = Add(x, c) }
  - title: A computed term does not vary by channel alone
    ops: [Add, Sub]
    when: not same_shapes and not const(smaller) and (smaller == 0 or not leads_a_sample(1))
    examples:
      bad: |
        (float[1,4,7,8] x, float[1,1,7,8] c) => (y) { y = Add(x, c) }
      good: |
        (float[1,4,7,8] x, float[1,4,1,1] c) => (y) { y = Add(x, c) }
  - title: A constant factor does not vary by channel alone
    ops: [Mul, Div]
    when: >-
      not same_shapes and const(smaller) and long_axes(smaller) != [1] and not (out_shape[0] == 1 and size(smaller) ==
      prod(out_shape))
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[1,1,7,8] c> { y = Mul(x, c) }
      good: |
        (float[1,4,7,8] x) => (y) <float[1,4,1,1] c> { y = Mul(x, c) }
  - title: A computed factor is a scalar, or meets a dynamic batch
    ops: [Mul, Div]
    when: not same_shapes and not const(smaller) and (size(smaller) == 1 or shape(0) != first_shape(0))
    examples:
      bad: |
        (float[N,4,7,8] x) => (y) {
          g = GlobalAveragePool(x)
          y = Mul(x, g)
        }
      good: |
        (float[2,4,7,8] x) => (y) {
          g = GlobalAveragePool(x)
          y = Mul(x, g)
        }
  - title: Two computed scalars are combined
    when: out_rank == 0 and not const(0) and not const(1)
    effect: load
    examples:
      bad: |
        (float x, float c) => (y) { y = Add(x, c) }
      good: |
        (float[1,1] x, float[1,1] c) => (y) { y = Add(x, c) }
  - title: A computed dividend is the smaller operand, and changes places with the divisor
    ops: [Div]
    when: not same_shapes and smaller == 0
    effect: wrong
    examples:
      bad: |
        (float[1,4,1,1] c, float[1,4,7,8] x) => (y) { y = Div(c, x) }
      good: |
        (float[1,4,1,1] c, float[1,4,7,8] x) => (y) { y = Div(x, c) }
