id: opencv/neg-of-short-integers
title: Neg has no kernel for int16
versions: ">=5"
ops: [Neg]
when: dtype(0) == "int16"
even_if_folded: true
effect: [run, load]
why: Neg becomes a Power layer, which does not take this type.
remedy: Cast to int64 first.
fix: [fold-constants, compute-in-wider-type]
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/layers/elementwise_layers.cpp#L357 (ElementWiseLayer::getTypes)
examples:
  bad: |
    (int16[4,6] x) => (y) { y = Neg(x) }
  good: |
    (int64[4,6] x) => (y) { y = Neg(x) }
