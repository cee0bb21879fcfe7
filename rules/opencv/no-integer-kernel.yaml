id: opencv/no-integer-kernel
title: Neg, Abs or Relu has no kernel for a type of integer
versions: ">=5"
ops: [Neg, Abs, Relu]
when: |
  dtype(0) == "int32" if op == "Relu" else dtype(0) in ["int8", "int16"] and (op == "Neg" or before("5.1"))
even_if_folded: true
effect: [run, load]
why: These layers compute in floats, with kernels for a few types of integer.
remedy: Cast to float32 first.
fix: [fold-constants, relu-to-max, compute-in-wider-type]
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/layers/elementwise_layers.cpp#L357 (ElementWiseLayer::getTypes)
examples:
  bad: |
    (int16[4,6] x) => (y) { y = Neg(x) }
  good: |
    (int64[4,6] x) => (y) { y = Neg(x) }
