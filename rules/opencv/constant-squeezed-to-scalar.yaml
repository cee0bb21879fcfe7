id: opencv/constant-squeezed-to-scalar
title: A constant is squeezed down to a scalar
versions: <5
ops: [Squeeze]
when: const(0) and out_rank == 0 and rank(0) == 1 and (literal(0) or producer(0) == "Gather")
even_if_folded: true
effect: [load, crash]
why: The importer folds the node by reshaping to no axes at all, which a Mat cannot have.
remedy: Export with constant folding, or store the scalar.
fix: [fold-constants, constant-reshape]
source: https://github.com/opencv/opencv/blob/4.14.0/modules/dnn/src/onnx/onnx_importer.cpp#L2180
examples:
  bad: |
    (float[6,4] x) => (y) <float[1] v = {2}, int64[1] axes = {0}> {
      s = Squeeze(v, axes)
      y = Mul(x, s)
    }
  good: |
    (float[6,4] x) => (y) <float s = {2}> { y = Mul(x, s) }
