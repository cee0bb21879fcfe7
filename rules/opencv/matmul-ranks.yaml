id: opencv/matmul-ranks
title: MatMul broadcasts, or has a batch of constant matrices
versions: <4.9
ops: [MatMul]
when: min(rank(0), rank(1)) > 1 and producer(1) != "DequantizeLinear"
effect: load
why: Before 4.9 two computed operands need equal batch axes.
remedy: Give both operands the same batch axes.
fix: [matmul-in-2d, matmul-by-matrix, matmul-in-3d]
source: https://github.com/opencv/opencv/blob/4.8.1/modules/dnn/src/layers/fully_connected_layer.cpp#L124 (FullyConnectedLayerImpl::getMemoryShapes)
cases:
  - title: Computed operands differ in their batch axes
    when: not const(1) and (rank(0) != rank(1) or shape(0)[:-2] != shape(1)[:-2])
    effect: [load, run]
    examples:
      bad: |
        (float[2,4,6] x, float[6,5] w) => (y) { y = MatMul(x, w) }
      good: |
        (float[2,4,6] x, float[2,6,5] w) => (y) { y = MatMul(x, w) }
  - title: The weights are a batch of matrices
    versions: <4.7
    when: const(1) and rank(1) > 2
    examples:
      bad: |
        (float[2,4,6] x) => (y) <float[2,6,5] c> { y = MatMul(x, c) }
      good: |
        (float[2,4,6] x) => (y) <float[6,5] c> { y = MatMul(x, c) }
  - title: The constant comes first
    versions: <4.7
    when: const(0) and not const(1)
    examples:
      bad: |
        (float[6,6] x) => (y) <float[6,6] c> { y = MatMul(c, x) }
      good: |
        (float[6,6] x) => (y) <float[6,6] c> { y = MatMul(x, c) }
