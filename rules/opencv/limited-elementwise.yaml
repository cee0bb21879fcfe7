id: opencv/limited-elementwise
title: Max, Min, Pow or a comparison has operands that the old layers do not take
versions: <4.7
ops: [Max, Min, Pow, Sum, Equal, Greater, Less]
effect: load
why: >-
  Before 4.7 Pow takes one constant exponent, Max and Min take two computed tensors of one shape, and comparisons with
  a constant work on a batch of 1.
remedy: Use Relu for a bound, and multiplications for a power.
fix: [clip-to-relu, pow-to-mul, full-broadcast]
source:
  - https://github.com/opencv/opencv/blob/4.6.0/modules/dnn/src/onnx/onnx_importer.cpp#L1547 (ONNXImporter::parsePow)
  - https://github.com/opencv/opencv/blob/4.6.0/modules/dnn/src/onnx/onnx_importer.cpp#L1563 (ONNXImporter::parseMinMax)
  - https://github.com/opencv/opencv/blob/4.6.0/modules/dnn/src/onnx/onnx_importer.cpp#L1972 (ONNXImporter::parseCompare)
cases:
  - title: Sum has vectors, or more than two operands that are not alike
    ops: [Sum]
    when: |
      (n_in > 1 and rank(0) == 1)
      or (n_in > 2 and (before("4.5.5") or any(const(i) or shape(i) != shape(0) for i in inputs)))
    fix: []
    examples:
      bad: |
        (float[4,6] x) => (y) <float[4,6] c> { y = Sum(x, x, c) }
      good: |
        (float[4,6] x) => (y) { y = Sum(x, x) }
  - title: The exponent is not one constant
    ops: [Pow]
    when: not (const(1) and size(1) == 1)
    fix: []
    examples:
      bad: |
        (float[4,6] x) => (y) <float[6] c> { y = Pow(x, c) }
      good: |
        (float[4,6] x) => (y) <float c = {2}> { y = Pow(x, c) }
  - title: Max or Min has one operand, a scalar, a vector or a constant
    ops: [Max, Min]
    when: n_in == 1 or rank(0) < 2 or const(0) or const(1)
    examples:
      bad: |
        (float[4,6] x) => (y) <float c = {0.5}> { y = Max(x, c) }
      good: |
        (float[4,6] x) => (y) <float c = {0.5}> { y = Max(x, x) }
  - title: Max or Min broadcasts other than by channel
    ops: [Max, Min]
    when: >-
      n_in > 1 and not same_shapes and not (per_channel(smaller) and size(smaller) > 1 and shape(smaller)[0] ==
      out_shape[0] and shape(1 - smaller) == out_shape)
    examples:
      bad: |
        (float[1,4,7,8] x, float[1,1,7,8] c) => (y) { y = Max(x, c) }
      good: |
        (float[1,4,7,8] x, float[1,4,1,1] c) => (y) { y = Max(x, c) }
  - title: A constant is compared with a batch or with integers, or comes first
    ops: [Equal, Greater, Less]
    when: (const(0) or const(1)) and (out_shape[0] != 1 or integer(0) or (const(0) and op != "Equal"))
    effect: [run, load, wrong]
    examples:
      bad: |
        (float[2,4,6] x) => (y) <float c = {0.5}> { y = Greater(x, c) }
      good: |
        (float[1,4,6] x) => (y) <float c = {0.5}> { y = Greater(x, c) }
